package archive

import (
	"context"
	"maps"
	"slices"
	"strings"
)

// The functions here see some of a table's rows as a map. The scope gives all the key's columns but
// the last, which is the map's key, and columns points at a row's fields in the order of the table's values.

func (t sqlTable) where(scope []any) string {
	return " FROM " + t.name + " WHERE " + strings.Join(t.key[:len(scope)], " = ? AND ") + " = ?"
}

func visitRows[Row any](ctx context.Context, t transaction, from sqlTable, scope []any, columns func(*Row) []any, visit func(string, Row)) error {
	var key string
	var row Row
	selected := strings.Replace(from.key[len(scope)], "day", dayAsText, 1) + ", " + strings.Join(from.values, ", ")
	return t.each(ctx, append([]any{&key}, columns(&row)...), func() { visit(key, row) }, "SELECT "+selected+from.where(scope), scope...)
}

func read[Row any](ctx context.Context, t transaction, from sqlTable, scope []any, columns func(*Row) []any) (map[string]Row, error) {
	rows := map[string]Row{}
	return rows, visitRows(ctx, t, from, scope, columns, func(key string, row Row) { rows[key] = row })
}

// mirror makes the rows those that are wanted, and returns the keys of the ones that it wrote.
func mirror[Row comparable](
	ctx context.Context, t transaction, in sqlTable, scope []any, wanted map[string]Row, columns func(*Row) []any,
) (written []string, err error) {
	missing := maps.Clone(wanted)
	var gone []string
	err = visitRows(ctx, t, in, scope, columns, func(key string, row Row) {
		if want, stays := wanted[key]; !stays {
			gone = append(gone, key)
		} else if want == row {
			delete(missing, key)
		}
	})
	if err == nil {
		err = t.drop(ctx, in, scope, in.key[len(scope)], gone)
	}
	written = slices.Sorted(maps.Keys(missing))
	for keys := range slices.Chunk(written, batch) {
		rows := make([][]any, len(keys))
		for i, key := range keys {
			rows[i] = slices.Concat(scope, []any{key}, columns(new(missing[key])))
		}
		if err == nil {
			err = t.put(ctx, in, rows...)
		}
	}
	return written, err
}

// drop deletes the rows in a scope that have one of these values in a column.
func (t transaction) drop(ctx context.Context, from sqlTable, scope []any, column string, values []string) error {
	for values := range slices.Chunk(values, batch) {
		clause, args := among(column, values, scope...)
		if err := t.exec(ctx, "DELETE"+from.where(scope)+clause, args...); err != nil {
			return err
		}
	}
	return nil
}

func oneColumn[Value any](value *Value) []any { return []any{value} }
