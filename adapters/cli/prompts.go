package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"agent-gateway/adapters/shared/tabulate"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/ports"
)

// askSecret reads a line without showing it. Where there is no terminal, the answer is blank.
func (c *Console) askSecret(prompt string) (string, error) {
	in, ok := c.In.(*os.File)
	if !ok || !isTerminal(in) {
		return "", nil
	}
	fmt.Fprintf(c.Err, "%s: ", tabulate.Printable(prompt))
	defer fmt.Fprintln(c.Err)
	secret, err := term.ReadPassword(int(in.Fd()))
	return string(secret), err
}

func (c *Console) canAsk() bool {
	in, ok := c.In.(*os.File)
	return ok && isTerminal(in) && isTerminal(c.Err)
}

// askDay offers the day when the file was saved, which is right unless it has been copied since.
func (c *Console) askDay(file ports.File) (calendar.Date, error) {
	fmt.Fprintf(c.Err, "%s prints no date. On which day was it downloaded? [%s] ",
		tabulate.Printable(file.Name), file.SavedOn)
	answer, err := bufio.NewReader(c.In).ReadString('\n')
	if err != nil {
		return 0, fmt.Errorf("no day was given for %s; give it with --as-of", file.Name)
	}
	return calendar.ParseDate(cmp.Or(strings.TrimSpace(answer), file.SavedOn.String()))
}
