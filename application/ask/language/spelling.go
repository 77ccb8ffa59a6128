package language

// slips returns how many slips of the finger turn typed into meant, and whether a word of its length may have so many.
// A short word may only have a letter dropped or two swapped, since changing one of its letters gives another word.
func slips(typed, meant string) (count int, likely bool) {
	const longest = 32
	allowed := 1
	if min(len(typed), len(meant)) >= 8 {
		allowed = 2
	}
	shorter := min(len(typed), len(meant))
	longer := max(len(typed), len(meant))
	if shorter < 4 || longer >= longest || longer-shorter > allowed {
		return 0, false
	}
	if len(typed) == 4 && len(meant) > 4 && typed == meant[:4] { // "tall" is not "tally"
		return 0, false
	}
	change := 1
	if len(typed) <= 5 {
		change = 2
	}
	// Optimal string alignment, three rows at a time.
	var rows [3][longest]uint8
	for j := range len(meant) + 1 {
		rows[0][j] = uint8(j)
	}
	for i := 1; i <= len(typed); i++ {
		row := &rows[i%3]
		above := &rows[(i+2)%3]
		before := &rows[(i+1)%3]
		row[0] = uint8(i)
		least := row[0]
		for j := 1; j <= len(meant); j++ {
			cost := above[j-1]
			if typed[i-1] != meant[j-1] {
				cost += uint8(change)
			}
			if i > 1 && j > 1 && typed[i-1] == meant[j-2] && typed[i-2] == meant[j-1] {
				cost = min(cost, before[j-2]+1)
			}
			row[j] = min(cost, above[j]+1, row[j-1]+1)
			least = min(least, row[j])
		}
		if int(least) > allowed {
			return 0, false
		}
	}
	count = int(rows[len(typed)%3][len(meant)])
	return count, count <= allowed
}
