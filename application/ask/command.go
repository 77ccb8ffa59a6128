package ask

import (
	"slices"
	"strings"

	"agent-gateway/application/ask/language"
)

var (
	// courtesies may come before the verb of an order.
	courtesies = strings.Fields(`please pls plz kindly hey hi ok okay now just quickly immediately go ahead and
		also then can could would will you u i id we want wanna need like to lets let me us help do yes so bro
		bhai claude gateway urgently`)
	orders = strings.Fields(`buy sell purchase short exit square liquidate redeem dump offload unload place
		execute submit cancel stop pause resume start setup set modify amend transfer withdraw deposit send move
		pay prepay repay foreclose invest rebalance switch close roll hedge add remove delete erase wipe edit
		update change increase decrease raise book create renew revoke apply subscribe tender pledge write acquire
		trim cover convert import upload rename record undo put grab swap exercise`)
	// loneOrders need no object.
	loneOrders = strings.Fields(`buy sell exit liquidate redeem execute`)
	// An order's verb can also open a noun: "buy price", "short term", "pay out".
	nouns = strings.Fields(`price prices date dates history target targets or vs and side term out outs off value
		rate signal case level zone list orders transactions trades me on of position positions option options
		spread status up loss losses rating recommendation average avg a % percent percentage in over for`)
	alwaysOrders = []string{"square off", "set up", "close out", "pay off", "sell off", "sell out", "get rid",
		"get out", "cash out", "take profit", "take profits", "pick up", "buy me", "invest in", "close position",
		"close positions", "exit position", "exit positions", "apply for",
		"buy a", "sell a", "place a", "set a", "start a", "create a", "add a", "execute a", "roll over", "submit a",
		"setup a", "put a", "record a"}
	hindiOrders = strings.Fields(`becho bechdo kharido khareedo kharidlo`)
	hindiVerbs  = strings.Fields(`bech kharid khareed nikal nikaal band sell buy exit cancel stop transfer invest
		redeem rok laga daal hata shuru off`)
	hindiEndings = strings.Fields(`do de dena lo le karo kardo dijiye lijiye dalo daalo`)
)

// isCommand reports whether a clause tells us to act: it opens with such a verb or, in Hindi, ends with one.
func isCommand(words []language.Word) bool {
	if isHindiCommand(words) {
		return true
	}
	at := slices.IndexFunc(words, func(w language.Word) bool { return !slices.Contains(courtesies, w.Text) })
	if at < 0 || isQuestion(words[:at]) {
		return false
	}
	if at+1 < len(words) && slices.Contains(alwaysOrders, words[at].Text+" "+words[at+1].Text) {
		return true
	}
	if words[at].Taken || !slices.Contains(orders, words[at].Text) {
		return false
	}
	if at+1 == len(words) {
		return slices.Contains(loneOrders, words[at].Text)
	}
	return !slices.Contains(nouns, words[at+1].Text)
}

func isEnglishSubject(w language.Word) bool { return w.Text == "i" || w.Text == "we" }

// isQuestion tells "do I pay" and "can I sell" from "can you sell" and "I want to sell".
func isQuestion(opening []language.Word) bool {
	at := slices.IndexFunc(opening, isEnglishSubject)
	return at > 0 && slices.Contains([]string{"can", "could", "would", "will", "do"}, opening[at-1].Text)
}

func isHindiCommand(words []language.Word) bool {
	afterVerb := false
	for i, w := range words {
		ordersVerb := afterVerb && slices.Contains(hindiEndings, w.Text)
		// In "sell do I pay", the "do" is English.
		if ordersVerb && !slices.ContainsFunc(words[i+1:], isEnglishSubject) || slices.Contains(hindiOrders, w.Text) {
			return true
		}
		afterVerb = slices.Contains(hindiVerbs, w.Text) || afterVerb && w.Text == "kar"
	}
	return false
}
