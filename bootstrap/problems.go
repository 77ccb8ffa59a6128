package bootstrap

import "errors"

// settingProblems is several wrong settings at once. It prints one a line, and doctor gives each a finding.
type settingProblems []error

func (p settingProblems) Error() string { return errors.Join(p...).Error() }

// joinProblems gathers the errors that are not nil into one flat list. It returns nil if there are none.
func joinProblems(errs ...error) error {
	var all settingProblems
	for _, err := range errs {
		all = append(all, problemsIn(err)...)
	}
	if len(all) == 0 {
		return nil
	}
	return all
}

// problemsIn undoes joinProblems. Any other error is one problem.
func problemsIn(err error) settingProblems {
	if err == nil {
		return nil
	}
	if several, joined := errors.AsType[settingProblems](err); joined {
		return several
	}
	return settingProblems{err}
}
