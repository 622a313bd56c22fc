package main

// A samplePost shows one thing that Tally does.
type samplePost struct {
	Slug, Title, Summary, Text string

	Markup string // to copy; ORIGIN stands for the service's address
}

func (p samplePost) Path() string { return "/sample/" + p.Slug + "/" }

var samplePosts = []samplePost{
	{
		Slug: "one-script-tag", Title: "Start with one script tag",
		Summary: "Two lines give every page a view count.",
		Text:    "Put the script on every page, and the element where the number belongs. A view counts after five seconds of reading, and once an hour for each reader. Stay here a moment and the number above moves.",
		Markup: `<script async src="ORIGIN/widget.js"></script>
<span data-tally="views" hidden></span>`,
	},
	{
		Slug: "cards", Title: "A count on every card",
		Summary: "A whole list of posts costs one request.",
		Text:    "Name a page and the element shows its count, without adding to it. It stays hidden until there is a real number, and so do the words around the number.",
		Markup: `<span data-views-path="/posts/hello/" hidden>
  Views: <span data-views-value></span>
</span>`,
	},
	{
		Slug: "reactions", Title: "Let readers react",
		Summary: "Buttons that need no account and no CSS.",
		Text:    "There is a button for each kind in TALLY_REACTIONS. A click shows at once, the browser remembers it, and a second click takes it back. A kind's count can also stand alone.",
		Markup: `<tally-reactions></tally-reactions>
<span data-tally="like" hidden></span>`,
	},
	{
		Slug: "most-popular", Title: "List your most popular posts",
		Summary: "Today, this week, this month or of all time.",
		Text:    "Tally reads each title from your site, so only pages that exist are listed. Rank by views or by reactions, and keep to one section with a prefix.",
		Markup:  `<tally-top by="views" period="week" limit="5" prefix="/posts/"></tally-top>`,
	},
	{
		Slug: "sorting", Title: "Sort cards by their numbers",
		Summary: "Your own list, with the most read first.",
		Text:    "The cards on the home page are ordered this way. Until the numbers arrive, they keep the order that you gave them.",
		Markup: `<ul data-tally-sort="views">
  <li>Hello <span data-views-path="/posts/hello/" hidden></span></li>
  <li>Again <span data-views-path="/posts/again/" hidden></span></li>
</ul>`,
	},
	{
		Slug: "online-now", Title: "Show how many are here",
		Summary: "Open a second tab and count again.",
		Text:    "A tab is online while it is visible, until five minutes after the last input. One that closes drops out within three minutes.",
		Markup: `<span data-tally="online" hidden>
  <span data-views-value></span> online now
</span>`,
	},
	{
		Slug: "visitors", Title: "Visitors and site totals",
		Summary: "Unique readers, counted without cookies.",
		Text:    "The browser keeps a random id, and Tally keeps only an estimate of how many different ones it has seen. The footer of this page shows the totals for the whole site, and for today.",
		Markup: `<span data-tally="uniques" hidden></span>
<span data-tally="site-views" hidden></span>
<span data-tally="site-visitors" hidden></span>
<span data-tally="today-views" hidden></span>
<span data-tally="today-visitors" hidden></span>`,
	},
	{
		Slug: "formats", Title: "Numbers in your language",
		Summary: "Written in full, or kept compact.",
		Text:    "Numbers follow the language of the page. Ask for the compact form on one element, or on anything that holds several.",
		Markup:  `<span data-tally="views" data-tally-format="compact" hidden></span>`,
	},
	{
		Slug: "badges", Title: "A badge for your README",
		Summary: "For the places where no script can run.",
		Text:    "A badge is an image of a page's count, or of the whole site's if you name no page. Showing it counts nothing.",
		Markup:  `<img src="ORIGIN/badge.svg?path=/posts/hello/&label=reads" alt="Reads">`,
	},
	{
		Slug: "leaving-out", Title: "Leave some visits out",
		Summary: "Your own visits, and the 404 page.",
		Text:    "Open any page with #tally-ignore at the end of its address and that browser stops counting; #tally-count undoes it. To leave out a page, mark any element on it.",
		Markup:  `<main data-tally-skip>Page not found</main>`,
	},
}
