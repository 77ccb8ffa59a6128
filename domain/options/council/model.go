package council

// Model is the optional language model, which sits only where the operator has set one up.
const Model Member = "LANGUAGE_MODEL"

// Opinion is what the model said of the motion. It is part of the snapshot, so a replay never asks again.
type Opinion struct {
	Model string `json:"model"`
	// Reply is as it came, and blank if none did. Stance and Reason are what could be used of it.
	Reply  string `json:"reply"`
	Stance Stance `json:"vote"`
	Reason string `json:"reason"`
}

// modelVote counts in the majority alone: it makes no quorum, gives no edge and has no veto.
func (s *sitting) modelVote(motion *Motion) Vote {
	const rule = "A language model judges the motion from the other members' market figures."
	vote := s.vote(Model, s.Opinion.Stance, rule, s.Opinion.Reason, figure("model", s.Opinion.Model))
	if vote.Stance == For {
		vote.Alone = motion.Legs
	}
	return vote
}
