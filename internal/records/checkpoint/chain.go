package checkpoint

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
)

// chain stands for the rows of a list up to a position.
//
// Its hash is the proof: each row's hash is hashed together with the hash so far. The tallies prove nothing. They serve only to say
// where a difference is, without a hash for every row.
type chain struct {
	Until int64  `json:"until"`
	Hash  []byte `json:"hash"`
	End   tally  `json:"end"`
	// Marks are the tallies along the way, about Stride rows apart. When there are too many, every second one is dropped.
	Marks  []tally `json:"marks,omitempty"`
	Stride int64   `json:"stride,omitempty"`
}

// tally sums the rows up to the position Last. Sum adds their hashes' first eight bytes, and Weighted adds each of those times its row's
// position. So if one position differs between two tallies, the difference in Weighted is that in Sum times the position.
type tally struct {
	Last, Rows    int64
	Sum, Weighted uint64
}

const tallyFormat = "%d %d %x %x"

func (t tally) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, tallyFormat, t.Last, t.Rows, t.Sum, t.Weighted), nil
}

func (t *tally) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), tallyFormat, &t.Last, &t.Rows, &t.Sum, &t.Weighted)
	return err
}

func (c *chain) add(position int64, row digest) {
	var both [2 * sha256.Size]byte
	copy(both[:], c.Hash)
	copy(both[sha256.Size:], row[:])
	hash := sha256.Sum256(both[:])
	c.Hash = append(c.Hash[:0], hash[:]...)

	number := binary.BigEndian.Uint64(row[:])
	c.End.Last = position
	c.End.Rows++
	c.End.Sum += number
	c.End.Weighted += number * uint64(position)
}

// extend adds the rows that follow the chain's end, up to a position.
func (c *chain) extend(r reader, l list, until int64) error {
	most := l.mostMarks()
	err := r.each(l, c.Until, until, func(position int64, row digest) {
		if most > 0 && position != c.End.Last {
			c.mark(most)
		}
		c.add(position, row)
	})
	c.Until = max(c.Until, until)
	return err
}

// mark keeps the present tally, if the last one that was kept is far enough behind.
func (c *chain) mark(most int) {
	var last tally
	if len(c.Marks) > 0 {
		last = c.Marks[len(c.Marks)-1]
	}
	if c.End.Rows-last.Rows < max(c.Stride, 1) {
		return
	}
	c.Marks = append(c.Marks, c.End)
	if len(c.Marks) > most {
		for i := range most / 2 {
			c.Marks[i] = c.Marks[2*i+1]
		}
		c.Marks = c.Marks[:most/2]
		c.Stride = 2 * max(c.Stride, 1)
	}
}

// verify reads a list again. It describes the first difference from the chain, or returns "" if there is none.
func (c *chain) verify(r reader, l list) (string, error) {
	var now chain
	// found has today's tally at each of the marks, and then at the end.
	var found []tally
	err := r.each(l, 0, c.Until, func(position int64, row digest) {
		for len(found) < len(c.Marks) && position > c.Marks[len(found)].Last {
			found = append(found, now.End)
		}
		now.add(position, row)
	})
	if err != nil || slices.Equal(now.Hash, c.Hash) {
		return "", err
	}
	for len(found) <= len(c.Marks) {
		found = append(found, now.End)
	}
	return l.title + ": " + c.firstDifference(found, l.item), nil
}

func (c *chain) firstDifference(found []tally, item string) string {
	var agreed tally
	for i, due := range slices.Concat(c.Marks, []tally{c.End}) {
		if found[i] == due {
			agreed = due
			continue
		}
		until := max(due.Last, found[i].Last)
		position, isSingle := found[i].differsOnlyAt(due, agreed.Last, until)
		switch end := found[len(found)-1]; {
		case end.Rows == 0:
			return fmt.Sprintf("everything up to %s %d was removed", item, c.End.Last)
		case end.Last < due.Last && end.Last < c.End.Last && (!isSingle || position > end.Last):
			return fmt.Sprintf("it was cut off after %s %d, and the checkpoint has it up to %[1]s %[3]d", item, end.Last, c.End.Last)
		case !isSingle:
			return fmt.Sprintf("several rows were changed or removed, the first of them from %s %d to %d", item, agreed.Last+1, until)
		case found[i].Rows < due.Rows:
			return fmt.Sprintf("%s %d was removed, wholly or in part", item, position)
		case found[i].Rows > due.Rows:
			return fmt.Sprintf("a row was added as %s %d", item, position)
		}
		return fmt.Sprintf("%s %d was changed", item, position)
	}
	return "it was changed in a way that hides where"
}

// differsOnlyAt returns the position that explains the whole difference between two tallies, if one in a range does.
func (t tally) differsOnlyAt(other tally, after, until int64) (position int64, isFound bool) {
	const mostTried = 1 << 30
	sum, weighted := t.Sum-other.Sum, t.Weighted-other.Weighted
	for position = after + 1; position <= min(until, after+mostTried); position++ {
		if sum*uint64(position) == weighted {
			return position, true
		}
	}
	return 0, false
}
