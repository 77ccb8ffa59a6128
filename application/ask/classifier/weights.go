package classifier

import (
	"maps"
	"math"
	"slices"
)

// Weights says what each feature adds to the score of each output. Most add nothing, and are left out.
type Weights struct {
	// Gaps has each feature less the one before it, which stores well. Sizes says how many entries each has.
	Gaps  []feature
	Sizes []uint8
	// Each entry has an output, and an amount in steps.
	Outputs []uint8
	Amounts []int8

	// features[i] has the entries from starts[i] up to starts[i+1].
	features []feature
	starts   []int32
}

// step is the unit of a stored weight.
const step = 1.0 / 6

// pack rounds the weights of each feature, and drops those that come to nothing.
func pack(all map[feature][]float32) Weights {
	var w Weights
	var last feature
	for _, f := range slices.Sorted(maps.Keys(all)) {
		before := len(w.Outputs)
		for output, weight := range all[f] {
			amount := max(math.MinInt8, min(math.MaxInt8, math.Round(float64(weight)/step)))
			if amount != 0 {
				w.Outputs = append(w.Outputs, uint8(output))
				w.Amounts = append(w.Amounts, int8(amount))
			}
		}
		if len(w.Outputs) > before {
			w.Gaps = append(w.Gaps, f-last)
			w.Sizes = append(w.Sizes, uint8(len(w.Outputs)-before))
			last = f
		}
	}
	w.index()
	return w
}

func (w *Weights) index() {
	w.features = make([]feature, len(w.Gaps))
	w.starts = make([]int32, len(w.Gaps)+1)
	var last feature
	for i, gap := range w.Gaps {
		last += gap
		w.features[i] = last
		w.starts[i+1] = w.starts[i] + int32(w.Sizes[i])
	}
}

// scores adds up the weights of some features, for each output.
func (w *Weights) scores(features []feature, outputs int) []float64 {
	scores := make([]float64, outputs)
	each := step * say(features)
	for _, f := range features {
		at, found := slices.BinarySearch(w.features, f)
		if !found {
			continue
		}
		for entry := w.starts[at]; entry < w.starts[at+1]; entry++ {
			scores[w.Outputs[entry]] += each * float64(w.Amounts[entry])
		}
	}
	return scores
}

// say is how much each of a text's features counts: more where there are few, so that one word can settle a subject.
func say(features []feature) float64 {
	const usual = 60
	return math.Sqrt(usual / float64(len(features)))
}
