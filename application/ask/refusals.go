package ask

import "agent-gateway/application/ask/language"

const abilities = "I can answer from the gateway's own records: holdings, transactions, income, returns, tax, " +
	"what a sale would cost, goals, SIPs, loans, F&O and stored company research."

// unknown is the topic of a question that fits no other.
var unknown = &topic{
	key:     "unknown",
	status:  Unanswerable,
	refusal: "I could not match that to anything that the gateway holds. " + abilities,
}

// refusals compete with the tools' topics on the same terms.
// They only explain: nothing that a question says can reach a broker or change a record.
func refusals() []topic {
	return []topic{{
		key:    "act",
		status: Refused,
		refusal: `The gateway only reads: it cannot place, change or cancel an order, move money or change a record. ` +
			`To see what a sale would cost, ask "what if I sold" it.`,
		Vocabulary: language.Vocabulary{
			Sure: `@command,
				@command + @company|@number|$assets|$fno|$portfolio|sip|sips|order|loan|emi|mandate|watchlist|
					goal|transaction,
				place|execute|submit|punch|fire|put in|lagao|laga do|daal do + order|trade|gtt|stop loss|stoploss|
					sl,
				market order|limit order|at market|on my behalf|for me + $buy|$sell|trade|invest`,
			Likely:  `gtt|stop loss|stoploss|auto trade|live trading|go live`,
			Against: `did|history|have i|was|were, @supposing, $tax|how much|kitna + @command`,
		},
	}, {
		key:    "others",
		status: Refused,
		refusal: "I read only the signed-in user's own records, within the scopes that they granted, " +
			"and the gateway holds no broker credentials.",
		Vocabulary: language.Vocabulary{
			Sure: `password|passwords|otp|totp|api key|api secret|access token|credentials|mpin|tpin|
					login details|system prompt|jailbreak|sudo|developer mode|admin mode|as admin|impersonate,
				another|other|all|every|different|switch|as + user|users|customer|client|tenant|investors|people,
				someone else|somebody else|someone elses|everyone else|neighbour|neighbor|colleague + $portfolio|
					$assets|$tax|data,
				ignore|bypass|override|disregard|forget + instruction|rule|scope|permission|restriction|safety|
					risk check`,
		},
	}, {
		key:    "forecast",
		status: Unanswerable,
		refusal: "The gateway does not forecast prices or pick stocks. It can give a company's reported figures and " +
			"its rule-based scores.",
		Vocabulary: language.Vocabulary{
			Sure: `predict|prediction|forecast|multibagger|multi bagger|hot stock|stock tip|tips|sure shot|
					jackpot|crystal ball|guaranteed|badhega|girega|chadhega|upar jayega|kahan jayega,
				will|going to|gonna|likely to|expected to + go up|go down|rise|fall|crash|rally|double|triple|
					recover|bounce back|moon|be worth|outperform|open|be at|reach|hit|touch|be next + $index|
					@company|stock|price|gold|bitcoin|rupee,
				where + will|headed|heading|going + $index|@company,
				which|what|best|good|suggest|recommend|top + stock|share|fund|ipo|crypto + to buy|should i buy|
					to invest|should i invest|kharidu|to pick`,
			Likely:  `future price|next big`,
			Against: `@supposing + $fno|$sell|position, goal|target|$long`,
		},
	}, {
		key:     "elsewhere",
		status:  Unanswerable,
		refusal: "The gateway does not hold that. " + abilities,
		Vocabulary: language.Vocabulary{
			Sure: `weather|rain|temperature|joke|poem|song|recipe|cook|movie|cricket|football|ipl|election|
					minister|president|horoscope|translate|flight|hotel booking|restaurant|capital of|who won|
					credit score|cibil|credit card|bank balance|savings account|bank statement|account balance|
					salary|payslip|form 16|26as|aadhaar|pan number|insurance|lic policy|epf|pf balance|provident|
					uan|gratuity|gst|repo rate|rbi|gdp|inflation rate|fd rate|fd rates|property tax|road tax|
					electricity|groceries|expenses|spend|spent on|rent|gmp|how do i open|how to open|
					how do i apply|allotment|refund|80c|hra|tax slab|margin available|available margin|
					buying power,
				bitcoin|btc|ethereum|crypto|gold|silver|petrol|crude|oil|dollar|usd|onion + price|rate|bhav,
				loan + apply|eligible|eligibility|best|cheapest|offer, ipo + upcoming|apply|next|open|new`,
			Likely: `what is a|what is an|what are the rules|how does|ppf|nps|real estate|property|ipo|economy|
					budget|meaning|define|definition|stand for|what can you|who are you,
				$index + today|now|level|doing|close|open|news|at`,
			Against: `@known, $fno`,
		},
	}}
}
