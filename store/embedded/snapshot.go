package embedded

import (
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/alicebob/miniredis/v2"
)

// record is one key as it is saved. Its fields are the file's format: see formatVersion.
type record struct {
	Key       string
	Type      string    // as TYPE names it; it picks one of the values below
	ExpiresAt time.Time // zero for never

	String string
	Hash   map[string]string
	Set    []string
	Scores map[string]float64
}

// load takes the folder and fills the engine from it.
func (e *Engine) load(dir string) error {
	folder, err := openFolder(dir)
	if err != nil {
		return err
	}
	records, err := folder.read()
	if err != nil {
		return errors.Join(err, folder.close())
	}
	for _, r := range records {
		if !r.ExpiresAt.IsZero() && !r.ExpiresAt.After(e.clock) {
			e.unsaved = true
		} else if err := r.restore(e.redis.DB(0), e.clock); err != nil {
			return errors.Join(fmt.Errorf("load %s: %w", folder.file, err), folder.close())
		}
	}
	e.folder = folder
	return nil
}

func (e *Engine) snapshot() (records []record, changed bool, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.unsaved {
		return nil, false, nil
	}
	e.unsaved = false
	db := e.redis.DB(0)
	keys := db.Keys()
	records = make([]record, len(keys))
	for i, key := range keys {
		if records[i], err = capture(db, key, e.clock); err != nil {
			return nil, true, err
		}
	}
	return records, true, nil
}

func capture(db *miniredis.RedisDB, key string, now time.Time) (r record, err error) {
	r = record{Key: key, Type: db.Type(key)}
	if ttl := db.TTL(key); ttl != 0 {
		r.ExpiresAt = now.Add(ttl).UTC()
	}
	switch r.Type {
	case "string":
		r.String, err = db.Get(key)
	case "hash":
		var fields []string
		fields, err = db.HKeys(key)
		r.Hash = make(map[string]string, len(fields))
		for _, field := range fields {
			r.Hash[field] = db.HGet(key, field)
		}
	case "set":
		r.Set, err = db.Members(key)
	case "zset":
		r.Scores, err = db.SortedSet(key)
		r.Scores = maps.Clone(r.Scores) // miniredis hands out its own map, and the save goes on unlocked
	default:
		err = fmt.Errorf("a key of type %s cannot be saved", r.Type)
	}
	return r, err
}

func (r record) restore(db *miniredis.RedisDB, now time.Time) (err error) {
	switch r.Type {
	case "string":
		err = db.Set(r.Key, r.String)
	case "hash":
		for field, value := range r.Hash {
			db.HSet(r.Key, field, value)
		}
	case "set":
		_, err = db.SetAdd(r.Key, r.Set...)
	case "zset":
		for member, score := range r.Scores {
			if _, err := db.ZAdd(r.Key, score, member); err != nil {
				return err
			}
		}
	default:
		return fmt.Errorf("a key has the unknown type %q", r.Type)
	}
	if !r.ExpiresAt.IsZero() {
		db.SetTTL(r.Key, r.ExpiresAt.Sub(now))
	}
	return err
}
