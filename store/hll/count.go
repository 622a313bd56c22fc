package hll

import "math"

// Count is the improved estimator of Otmar Ertl, "New cardinality estimation algorithms for
// HyperLogLog sketches" (2017), whose names the code keeps.
func (s *Sketch) Count() int {
	const m, alpha = registers, 1 / (2 * math.Ln2)

	histogram := [1 << denseBits]float64{0: m}
	for _, rank := range s.set {
		histogram[0]--
		histogram[rank]++
	}
	z := m * tau(1-histogram[rankBits+1]/m)
	for rank := rankBits; rank >= 1; rank-- {
		z = (z + histogram[rank]) / 2
	}
	z += m * sigma(histogram[0]/m)
	return int(math.Round(alpha * m * m / z))
}

// sigma corrects for the share x of registers that are still zero.
func sigma(x float64) float64 {
	if x == 1 {
		return math.Inf(1)
	}
	sum := x
	for weight, previous := 1.0, -1.0; sum != previous; weight *= 2 {
		x *= x
		previous, sum = sum, sum+x*weight
	}
	return sum
}

// tau corrects for the share 1-x of registers that are saturated.
func tau(x float64) float64 {
	if x == 0 || x == 1 {
		return 0
	}
	sum := 1 - x
	for weight, previous := 0.5, -1.0; sum != previous; weight /= 2 {
		x = math.Sqrt(x)
		previous, sum = sum, sum-(1-x)*(1-x)*weight
	}
	return sum / 3
}
