package council

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"agent-gateway/domain/shared/run"
)

// Members lists them in the order in which they vote. None sees another's vote.
var Members = []Member{Volatility, Trend, Liquidity, EventRisk, Risk}

// Decide applies the rules to the snapshot. The clock only times the steps, so equal snapshots give equal decisions.
func Decide(id string, snapshot *Snapshot, now func() time.Time) Record {
	s := &sitting{
		Snapshot:   snapshot,
		trace:      run.NewTrace(now),
		underlying: snapshot.Underlying,
		market:     snapshot.Markets[snapshot.Underlying],
	}
	d := Decision{
		ID: id, AsOf: s.AsOf, DecidedAt: now().UTC().Truncate(time.Second), Subject: s.Subject,
		Verdict: NoTrade, Dissent: []Member{}, Rules: RulesVersion, Snapshot: s.Digest(),
	}
	motion, votes := s.deliberate()
	d.Underlying = s.underlying
	d.Votes = votes
	if s.market.Chain != nil {
		d.Currency = s.market.Chain.Currency
	}
	if motion != nil {
		s.count(motion, votes)
	}
	s.conclude(&d, motion)
	return Record{d, s.trace.Steps, snapshot}
}

// deliberate puts a motion and takes the votes. If none can be put, every member abstains.
func (s *sitting) deliberate() (motion *Motion, votes []Vote) {
	expiry := s.Expiry
	position := held{}
	if s.Subject == OfBook {
		position = s.riskiest()
		if position.legs != nil {
			s.underlying = position.legs[0].Underlying
			expiry = position.legs[0].Expiry
			s.market = s.Markets[s.underlying]
		}
	}
	if s.blocker > 0 || !s.checkChain() || !s.chooseExpiry(expiry) {
		return nil, s.allAbstain()
	}
	volatility := s.readVolatility()
	trend := s.readTrend()
	switch s.Subject {
	case OfBook:
		motion = s.adjustment(position)
	case OfStructure:
		motion = s.proposal()
	default:
		motion = s.structure(volatility.view, trend.view)
	}
	if motion == nil {
		return nil, s.allAbstain()
	}
	for _, vote := range []func(*Motion) Vote{volatility.vote, trend.vote, s.liquidityVote, s.eventVote, s.riskVote} {
		v := vote(motion)
		if v.Stance == For {
			v.Alone = motion.Legs
		}
		votes = append(votes, v)
	}
	if s.Opinion != nil {
		votes = append(votes, s.modelVote(motion))
	}
	if s.Subject == OfUnderlying {
		// These two have ideas of their own. The others can only judge one.
		votes[0].Alone = s.build(strategyFor(volatility.view, noView))
		votes[1].Alone = s.build(strategyFor(noView, trend.view))
	}
	return motion, votes
}

func (s *sitting) allAbstain() (votes []Vote) {
	for _, member := range Members {
		votes = append(votes, Vote{Member: member, Stance: Abstain, Reason: s.trace.Steps[s.blocker-1].Result})
	}
	return votes
}

// vote is a member's last step.
func (s *sitting) vote(member Member, stance Stance, rule, reason string, figures ...run.Figure) Vote {
	outcome := map[Stance]run.Outcome{
		For:     run.Pass,
		Against: run.Fail,
		Veto:    run.Fail,
		Neutral: run.Noted,
		Abstain: run.Skipped,
	}[stance]
	s.record(member, run.Step{
		Check:   "vote",
		Rule:    rule,
		Inputs:  figures,
		Outcome: outcome,
		Result:  string(stance) + ". " + reason,
	})
	return Vote{Member: member, Stance: stance, Reason: reason, Figures: figures}
}

const quorum = 3

func (s *sitting) count(motion *Motion, votes []Vote) {
	cast := map[Stance][]Member{}
	var ballots []run.Figure
	for _, v := range votes {
		cast[v.Stance] = append(cast[v.Stance], v.Member)
		ballots = append(ballots, figure(string(v.Member), v.Stance))
	}
	risk := votes[slices.Index(Members, Risk)]
	if motion.Adjusts != nil && risk.Stance == For {
		s.require(true, run.Step{
			Check:  "risk_veto",
			Rule:   "Risk vetoes holding a position that is over its limit, whatever the other votes.",
			Inputs: ballots,
			Result: "The adjustment stands.",
		})
		return
	}
	veto := run.Step{Check: "risk_veto", Rule: "Risk can veto any trade.", Result: "No veto."}
	if risk.Stance == Veto {
		veto.Result = "Risk vetoes it. " + risk.Reason
	}
	s.require(risk.Stance != Veto, veto)
	ayes := len(cast[For])
	noes := len(cast[Against]) + len(cast[Veto])
	votes = votes[:len(Members)] // A model has no data of its own, so it makes no quorum.
	present := len(slices.DeleteFunc(slices.Clone(votes), func(v Vote) bool { return v.Stance == Abstain }))
	s.require(present >= quorum, run.Step{
		Check:     "quorum",
		Rule:      "Enough members must have the data to vote.",
		Threshold: fmt.Sprintf("at least %d", quorum),
		Inputs:    ballots,
		Result:    fmt.Sprintf("%d of %d members had the data to vote.", present, len(votes)) + absences(votes),
	})
	if s.Subject != OfStructure {
		edge := slices.Contains(cast[For], Volatility) || slices.Contains(cast[For], Trend)
		result := "Volatility or trend gives a reason to trade."
		if !edge {
			result = "Neither volatility nor trend gives a reason to trade." + absences(votes[:2])
		}
		s.require(edge, run.Step{
			Check:  "edge",
			Rule:   "The Council's own idea needs volatility or trend in favour.",
			Inputs: ballots[:2],
			Result: result,
		})
	}
	s.require(ayes > 2*noes, run.Step{
		Check: "majority", Rule: "Votes for must outweigh votes against.", Threshold: "more than two to one",
		Result: fmt.Sprintf("The vote was %d for and %d against.", ayes, noes),
	})
}

// absences says what the members who abstained lack, each thing once.
func absences(votes []Vote) (text string) {
	for _, v := range votes {
		if v.Stance == Abstain && !strings.Contains(text, v.Reason) {
			text += " " + v.Reason
		}
	}
	return text
}

func (s *sitting) conclude(d *Decision, motion *Motion) {
	opposed := []Stance{Against, Veto}
	if s.blocker > 0 {
		blocker := s.trace.Steps[s.blocker-1]
		d.Rejected = motion
		d.BlockedBy = blocker.Check
		d.Summary = "No trade. " + blocker.Result
		opposed = []Stance{For}
	} else if d.Advised, d.Verdict = motion, Trade; motion.Adjusts != nil {
		d.Verdict = Adjust
	}
	if d.Advised != nil {
		d.Summary = fmt.Sprintf("%s. The most that can then be lost at expiry is %s %s, before charges.", motion,
			d.Currency, lossInWords(motion.Payoff))
	}
	for _, v := range d.Votes {
		if slices.Contains(opposed, v.Stance) {
			d.Dissent = append(d.Dissent, v.Member)
		}
	}
	s.record(chair, run.Step{
		Check:   "verdict",
		Rule:    "Advise the motion only if no check blocked it.",
		Outcome: run.Noted,
		Result:  string(d.Verdict) + ": " + d.Summary,
	})
}
