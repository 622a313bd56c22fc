package allowance

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	mathrand "math/rand/v2"
	"net/netip"
	"strconv"
	"strings"
	"time"
)

const (
	proofLife = 5 * time.Minute
	// An address's first challenge takes up to hashesPerStep hashes, and each proof that it has used adds as many.
	hashesPerStep, mostHashes = 4000, 1_000_000
	// mostAhead lets a class solve its challenges all at once, and keeps a script from stocking up on easy ones.
	mostAhead = 50
)

// Challenge asks for the number from 0 to Max that, written after Prefix, has this SHA-256. The two together are the proof.
//
// The prefix is "EXPIRY.STEP.NONCE.SIGNATURE.". Its signature covers the number too, so nothing is stored until a proof is used.
type Challenge struct {
	Prefix, Hash string
	Max          int
}

// Proof is a challenge that has been solved.
type Proof struct {
	ID   string
	step int32 // how many proofs the address had used when it was challenged
}

// Signer returns a keyed hash that every instance agrees on today.
type Signer func(parts ...string) string

func (sign Signer) proof(addr netip.Addr, page Page, head, number string) string {
	return sign("proof", networksOf(addr)[0].name(), page.Site, page.Path, head, number)
}

// Challenge makes one for an address and a page.
func (b *Book) Challenge(sign Signer, addr netip.Addr, page Page) Challenge {
	step := b.lockToday().accounts.Get(networksOf(addr)[0]).proofs
	b.mu.Unlock()
	most := min(hashesPerStep*(int(step)+1), mostHashes)
	number := strconv.Itoa(mathrand.IntN(most + 1))
	head := fmt.Sprintf("%x.%x.%.8s", b.now().Add(proofLife).Unix(), step, rand.Text())
	prefix := head + "." + sign.proof(addr, page, head, number) + "."
	return Challenge{prefix, fmt.Sprintf("%x", sha256.Sum256([]byte(prefix+number))), most}
}

// Check reads a proof. It is not ok if it is forged, has expired, or is for another address or page.
func (b *Book) Check(sign Signer, addr netip.Addr, page Page, text string) (_ Proof, ok bool) {
	parts := strings.SplitN(text, ".", 5)
	if len(parts) < 5 {
		return Proof{}, false
	}
	signature := sign.proof(addr, page, strings.Join(parts[:3], "."), parts[4])
	expiry, _ := strconv.ParseInt(parts[0], 16, 64) // if these are no numbers, the signature is wrong
	step, _ := strconv.ParseInt(parts[1], 16, 32)
	if subtle.ConstantTimeCompare([]byte(signature), []byte(parts[3])) != 1 || b.now().Unix() > expiry {
		return Proof{}, false
	}
	return Proof{signature, int32(step)}, true
}

// isProofStale reports whether a write's proof has been used, or is much easier than the address's next one would be.
func (d *day) isProofStale(g *Grant) bool {
	return g.Proof.ID != "" && (d.used.Get(g.useOf(g.Proof.ID)) > 0 || d.accounts.Get(g.networks[0]).proofs-g.Proof.step >= mostAhead)
}
