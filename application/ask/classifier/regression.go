package classifier

import (
	"math"
	"math/rand/v2"
	"slices"
)

// lesson is the features of one example, and a function that turns their scores into how far each is too high.
type lesson struct {
	features []feature
	excess   func(scores []float64)
}

// oneOf wants the chances of the right outputs to add up to one.
func oneOf(right []int) func([]float64) {
	return func(scores []float64) {
		softmax(scores)
		total := math.SmallestNonzeroFloat64
		for _, output := range right {
			total += scores[output]
		}
		for _, output := range right {
			scores[output] -= scores[output] / total
		}
	}
}

// each wants those of the possible outputs that hold to be certain, and the other possible ones to be ruled out.
func each(possible, holding []int) func([]float64) {
	return func(scores []float64) {
		for output, score := range scores {
			switch {
			case slices.Contains(holding, output):
				scores[output] = logistic(score) - 1
			case slices.Contains(possible, output):
				scores[output] = logistic(score)
			default:
				scores[output] = 0
			}
		}
	}
}

// whether is each, for a regression with one output.
func whether(holds bool) func([]float64) {
	if holds {
		return each([]int{0}, []int{0})
	}
	return each([]int{0}, nil)
}

// regression is how one set of weights is learnt.
type regression struct {
	outputs int
	// rate is the size of the first steps. A weight stays at nothing until the evidence for it passes thrift.
	rate, thrift float64
	// hidden is the share of features that each look at an example lacks, so that no one word carries it alone.
	hidden float64
}

// learner is one feature's weights while they are learnt, with what has pulled at each and how hard.
type learner struct{ weights, pulls, squares []float32 }

// fit uses FTRL-Proximal (McMahan and others, 2013), which leaves most weights at nothing.
func (r regression) fit(lessons []lesson) Weights {
	const passes = 20
	learners, weights := r.learners(lessons)
	random := rand.New(rand.NewPCG(1, 2))
	scores := make([]float64, r.outputs)
	for range passes {
		for _, i := range random.Perm(len(lessons)) {
			var shown []*learner
			each := say(lessons[i].features)
			clear(scores)
			for _, l := range learners[i] {
				if random.Float64() < r.hidden {
					continue
				}
				shown = append(shown, l)
				for output, weight := range l.weights {
					scores[output] += each * float64(weight) / (1 - r.hidden)
				}
			}
			lessons[i].excess(scores)
			for output, excess := range scores {
				r.correct(shown, output, each*excess)
			}
		}
	}
	return pack(weights)
}

// learners returns those of each lesson, and their weights. A feature that is rare in the lessons has none.
func (r regression) learners(lessons []lesson) (ofLesson [][]*learner, weights map[feature][]float32) {
	const fewest = 3
	counts := map[feature]int{}
	for _, l := range lessons {
		for _, f := range l.features {
			counts[f]++
		}
	}
	all := map[feature]*learner{}
	weights = map[feature][]float32{}
	for f, count := range counts {
		if count >= fewest {
			weights[f] = make([]float32, r.outputs)
			all[f] = &learner{weights[f], make([]float32, r.outputs), make([]float32, r.outputs)}
		}
	}
	ofLesson = make([][]*learner, len(lessons))
	for i, l := range lessons {
		for _, f := range l.features {
			if all[f] != nil {
				ofLesson[i] = append(ofLesson[i], all[f])
			}
		}
	}
	return ofLesson, weights
}

func (r regression) correct(learners []*learner, output int, excess float64) {
	const negligible = 0.002
	if math.Abs(excess) < negligible {
		return
	}
	for _, l := range learners {
		before := math.Sqrt(1+float64(l.squares[output])) / r.rate
		l.squares[output] += float32(excess * excess)
		stiffness := math.Sqrt(1+float64(l.squares[output])) / r.rate
		l.pulls[output] += float32((stiffness-before)*float64(l.weights[output]) - excess)
		pull := float64(l.pulls[output])
		l.weights[output] = float32(math.Copysign(max(0, math.Abs(pull)-r.thrift), pull) / stiffness)
	}
}
