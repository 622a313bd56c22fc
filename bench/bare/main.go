// Command bare is the benchmark's yardstick: a Fiber server that answers any request with one INCR.
package main

import (
	"flag"
	"log"
	"strconv"

	"github.com/gofiber/fiber/v2"
	"github.com/redis/go-redis/v9"
)

func main() {
	listen := flag.String("listen", "", "address to listen on")
	redisAddr := flag.String("redis", "", "address of Redis")
	pool := flag.Int("pool", 0, "connections to Redis")
	key := flag.String("key", "", "key to increment")
	flag.Parse()

	client := redis.NewClient(&redis.Options{Addr: *redisAddr, PoolSize: *pool})
	app := fiber.New(fiber.Config{DisableStartupMessage: true})
	app.Use(func(c *fiber.Ctx) error {
		count, err := client.Incr(c.UserContext(), *key).Result()
		if err != nil {
			return err
		}
		return c.SendString(strconv.FormatInt(count, 10))
	})
	log.Fatal(app.Listen(*listen))
}
