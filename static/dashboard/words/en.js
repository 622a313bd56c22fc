import { dateName, number, percent, timeName } from "../format.js";

/** @type {(n: number, noun: string) => string} */
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @type {(n: number, total: number, noun: string) => string} */
const part = (n, total, noun) => (n === total ? count(n, noun) : `${number(n)} of ${count(total, noun)}`);

/** The phrases in English, whose type every other language must have. Backticks mark code. */
export const en = {
  // Everywhere
  views: "Views",
  visitors: "Visitors",
  reactions: "Reactions",
  page: "Page",
  day: "Day",
  /** @type {(n: number) => string} */
  viewCount: (n) => count(n, "view"),
  /** @type {(n: number) => string} */
  visitorCount: (n) => count(n, "visitor"),
  /** @type {(n: number) => string} */
  reactionCount: (n) => count(n, "reaction"),
  /** @type {(n: number) => string} */
  pageCount: (n) => count(n, "page"),
  cancel: "Cancel",
  close: "Close",
  checking: "Checking…",
  tryAgain: "Try again",
  /** @type {(fix: string) => string} */
  toFix: (fix) => `To fix it: ${fix}`,
  unreachable: "Tally cannot be reached. Check your connection and try again.",
  unreadableAnswer: "The answer broke off, or was not Tally’s.",
  /** @type {(status: number) => string} */
  badStatus: (status) => `The server answered with status ${status}.`,

  // Signing in, and the masthead
  signIn: "Sign in",
  signInHelp: "Enter the value of `TALLY_ADMIN_TOKEN`. It is kept only in this tab.",
  adminToken: "Admin token",
  wrongToken: "That is not this Tally’s admin token.",
  foreignToken:
    "A token has only Latin letters, digits and punctuation, and no spaces. Check your keyboard’s language.",
  /** @type {(seconds: number) => string} */
  tooManyTries: (seconds) => `Too many tries. Wait ${count(seconds, "second")}.`,
  signOut: "Sign out",
  sections: "Sections",
  overview: "Overview",
  manage: "Manage",
  setup: "Set-up",
  site: "Site",
  startOver: "Go to the default site’s overview",

  // Periods and totals
  period: "Period",
  periods: {
    1: "Today",
    7: "7 days",
    30: "30 days",
    90: "90 days",
    365: "Year",
    all: "All time",
  },
  periodNames: {
    1: "Today",
    7: "Last 7 days",
    30: "Last 30 days",
    90: "Last 90 days",
    365: "Last 365 days",
    all: "All time",
  },
  /** @type {(change: Node, before: string) => (Node | string)[]} */
  versus: (change, before) => [change, ` vs. ${before}`],
  before: {
    1: "the day before",
    7: "the 7 days before",
    30: "the 30 days before",
    90: "the 90 days before",
    365: "the year before",
  },
  only90Days: "Last 90 days (no more are kept)",
  forgotten: "Pages and referrers are kept for 90 days. Of this day, only the site’s totals are left.",
  /** @type {(day: string) => string} */
  clearDay: (day) => `${dateName(day)}: back to the whole period`,
  /** @type {(n: number) => string} */
  inAllTime: (n) => `All time: ${number(n)}`,
  allTimeVisitors: "Visitors, all time",
  unknownForSomeDays: "Not known for all of this period",
  onlineNow: "Online now",
  notMeasured: "Not measured. To turn it on, add `data-online` to the script tag.",

  // The chart
  byDay: "By day",
  chartLabel: "Chart of days. The arrow keys move, and Enter picks a day.",
  /** @type {(days: number) => string} */
  noViews: (days) => `No views in ${count(days, "day")}.`,
  /** @type {(day: string, views: number) => string} */
  busiest: (day, views) =>
    `The busiest day was ${dateName(day)}, with ${count(views, "view")}. Pick a day to see what was read, and from where.`,
  showAsTable: "Show as a table",
  dailyNumbers: "Daily numbers",

  // The table of pages, and a page
  pages: "Pages",
  change: "Change",
  search: "Search titles and addresses",
  keptOut: "Kept out of rankings",
  /** @type {(first: number, last: number, total: number) => string} */
  range: (first, last, total) => `${number(first)}–${number(last)} of ${count(total, "page")}`,
  previous: "Previous",
  next: "Next",
  noMatch: "No page matches that search.",
  noneUnranked: "No page is kept out of rankings.",
  noPages: "No page has been counted yet.",
  /** @type {(read: number, total: number) => string} */
  incomplete: (read, total) =>
    `Pages may be missing here: only ${number(read)} of ${count(total, "title")} have been read.`,
  /** @type {(read: number, total: number) => string} */
  readingTitles: (read, total) => `Reading titles from your site: ${number(read)} of ${number(total)}`,
  /** @type {(read: number, total: number) => string} */
  titlesUnreachable: (read, total) =>
    `Your site does not answer, or asks for a rest. Titles read: ${number(read)} of ${number(total)}.`,
  titlesNoAddress: "To see titles, give this site an address in `TALLY_HOSTS`, `TALLY_SITE_URL` or `TALLY_SITES`.",
  /** @type {(why: string) => string} */
  titlesFailed: (why) => `Titles could not be read. ${why}`,
  /** @type {(why: string) => string} */
  notRanked: (why) => `Not ranked: ${why}`,
  unranked: {
    /** @type {(pattern: string) => string} */
    hidden: (pattern) => `you hid ${pattern}`,
    home: () => "it is the home page",
    401: () => "your site asks for a password there (401)",
    404: () => "your site has no such page (404)",
    410: () => "your site says that it is gone (410)",
    noindex: () => "it is marked noindex",
    list: () => "it is a list of posts",
    duplicate: () => "its canonical link names another page",
  },
  allPages: "All pages",
  pageHasNoCounts: "This page has no counts.",
  correctPage: "Correct this page",
  correctPageHelp: "You see a preview before anything changes.",

  // Referrers
  referrers: "Referrers",
  referrersHelp: "Visits that began with a link on another site. Bookmarks and most apps name none.",
  noReferrers: "No visit in this period named the site that it came from.",
  otherReferrers: "Other sites",
  /** @type {(n: number) => string} */
  showAll: (n) => `Show all ${number(n)}`,
  showFewer: "Show fewer",

  // What was not counted
  uncounted: "Not counted today",
  allCounted: "Every view and reaction has counted.",
  ranOut: "Pages where one address reached its limit",
  ranOutHelp:
    "That is usually a script. If it is a real office or school, whose readers share an address, add that address to `TALLY_CROWDS`.",
  reasons: {
    repeat: "The same reader again",
    bot: "Crawlers and other bots",
    preview: "Previews on localhost",
    challenge: "Could not prove to be a browser",
    allowance: "More than one address may add in a day",
    rate_limited: "Too fast from one address",
    foreign_origin: "Sent from a site that is not yours",
    key_required: "Sent by a server without your API key",
    blocked: "From an address that you blocked",
    too_many_pages: "New pages, while the site is full",
  },

  // Manage
  manageLead: "Bring numbers in, take them out, or put them right.",
  download: "Download",
  downloadHelp:
    "A backup holds every site and its secret, so keep it as you would a password. The CSV lists this site’s pages for a spreadsheet.",
  downloadBackup: "Download backup",
  downloadCSV: "Download CSV",
  /** @type {(name: string) => string} */
  downloaded: (name) => `Downloaded ${name}.`,
  downloadBroke: "The download broke off, so nothing was saved. Try again.",
  backupTooLarge:
    "The backup was saved, but it is too large to upload here again. Restoring it takes the command tally restore, on any computer.",
  /** @type {(megabytes: number) => string} */
  fileTooLarge: (megabytes) =>
    `Even compressed, this file is over the ${megabytes} MB that can be uploaded here. The commands tally import and tally restore take larger files.`,
  tooLargeForHost:
    "The host or a proxy in front of Tally refused the file as too large. Raise its limit, or use the command tally import or tally restore.",

  // Any change
  /** @type {(site: string) => string} */
  onSite: (site) => `Site: ${site}`,
  preview: "Preview",
  underWay: "Under way. This cannot be stopped, and goes on if you close the dialog.",
  stillUnderWay: "Still under way. The outcome will appear here.",
  stop: "Stop",
  stopping: "Stopping…",
  /** @type {(soFar: string) => string} */
  stopped: (soFar) => `Stopped. ${soFar}`,
  /** @type {(done: string) => string} */
  restHadChanged: (done) => `${done} The rest had changed or gone since the preview.`,
  nothingChanged: "Nothing was changed.",
  maybeChanged: "Some or all of this may have been done. Preview again to see what is left; repeating it is safe.",
  maybeMore: "More may have been done. Preview again to see what is left.",
  changes: "Changes",
  after: "After",
  /** @type {(n: number) => string} */
  andMore: (n) => `and ${number(n)} more`,
  pathOrPattern: "Path, address or pattern",
  patternHelp: "A `*` stands for any text, as in `/tags/*`.",
  matchingPages: "Pages that match",

  // Set
  set: "Set",
  setPageButton: "Set numbers…",
  /** @type {(path: string) => string} */
  setPageTitle: (path) => `Set the numbers of ${path}`,
  setPageEffect:
    "Counting goes on from the numbers that you change. The site’s views and reactions move by as much; its visitors stay.",
  setDayButton: "Set a day…",
  /** @type {(path: string) => string} */
  setDayTitle: (path) => `Set a day’s views of ${path}`,
  setDayEffect: "The page’s total, the site’s and the rankings move by as much. Other days stay.",
  siteTotals: "Site totals",
  siteTotalsHelp: "Carry over the totals that your old counter showed. No page changes.",
  setSiteButton: "Set totals…",
  setSiteTitle: "Set the site’s totals",
  setSiteEffect: "Counting goes on from the numbers that you change. No page’s numbers change.",
  changeANumber: "Change at least one number.",
  /** @type {(name: string, most: number) => string} */
  notACount: (name, most) => `${name}: enter a whole number from 0 to ${number(most)}.`,
  willSet: "These numbers will change:",
  setMakesPage: "This page has no counts, so it will be made anew.",
  number: "Number",
  now: "Now",
  /** @type {(name: string, from: number, to: number) => string} */
  wentFromTo: (name, from, to) => `${name} went from ${number(from)} to ${number(to)}.`,

  // Merge
  merge: "Merge",
  mergedPages: "Merged pages",
  mergedHelp: "When a post moves, its old address counts towards the new one.",
  mergeButton: "Merge…",
  mergeTitle: "Merge pages",
  mergeEffect:
    "The old page’s numbers are added to the new page, and so is all that it counts from now on. They cannot be split again.",
  oldPage: "Old path or address",
  newPage: "New path or address",
  mergeHelp: "To move a whole folder, end both with `*`, as in `/blog/*` and `/posts/*`.",
  pagesToMerge: "Pages to merge",
  viewsNow: "Views now",
  joins: "Added to",
  /** @type {(n: number, from: string, to: string) => string} */
  willMerge: (n, from, to) => `${count(n, "page")} will move from ${from} to ${to}.`,
  /** @type {(to: string) => string} */
  mergeTargetIsNew: (to) => `${to} has no counts yet. Check its spelling before you merge.`,
  /** @type {(from: string, to: string) => string} */
  nothingToMerge: (from, to) =>
    `No page with counts matches ${from}. Check its spelling. If you merge anyway, its later views will count into ${to}.`,
  /** @type {(pattern: string) => string} */
  mergeHides: (pattern) => `${pattern} will be hidden from rankings.`,
  /** @type {(n: number) => string} */
  mergeShows: (n) => `${count(n, "hidden page")} will be ranked again.`,
  /** @type {(from: string, to: string) => string} */
  merged: (from, to) => `Merged ${from} into ${to}.`,
  /** @type {(from: string, to: string) => string} */
  mergedNothing: (from, to) => `No page with counts matches ${from}. From now on it counts into ${to}.`,
  twins: "Pages with two spellings",
  twinsHelp:
    "These posts have counts under more than one address. If they are different pages, set `TALLY_TWINS=apart`.",
  mergeTwinsButton: "Merge them…",
  twinsEffect: "Each joins the spelling that has more views. They cannot be split again.",
  /** @type {(n: number) => string} */
  willMergeTwins: (n) => `${count(n, "spelling")} will be merged.`,
  /** @type {(n: number, total: number) => string} */
  mergedTwins: (n, total) => `Merged ${part(n, total, "spelling")}.`,

  // Hide
  hide: "Hide",
  hiddenPages: "Hidden pages",
  hiddenHelp: "They go on counting, but stay out of public rankings.",
  hideButton: "Hide…",
  hideTitle: "Hide from rankings",
  hideEffect:
    "Matching pages leave your public rankings, and so do any that match later. They go on counting, and you can unhide them at any time.",
  /** @type {(n: number) => string} */
  willHide: (n) => `${count(n, "page")} will be hidden.`,
  /** @type {(pattern: string) => string} */
  nothingToHide: (pattern) =>
    `No page matches ${pattern}. Check its spelling. If you hide it anyway, that applies only to later pages.`,
  /** @type {(n: number) => string} */
  hid: (n) => `Hid ${count(n, "page")}.`,
  /** @type {(pattern: string) => string} */
  hidNothing: (pattern) => `No page matches ${pattern} yet. Any that does will be hidden.`,
  unhide: "Unhide",
  unhideButton: "Unhide…",
  /** @type {(pattern: string) => string} */
  unhideTitle: (pattern) => `Unhide ${pattern}`,
  unhideEffect: "Every page that this matches can appear in your public rankings again.",
  /** @type {(n: number) => string} */
  itMatches: (n) => `It matches ${count(n, "page")}.`,
  /** @type {(pattern: string) => string} */
  unhid: (pattern) => `${pattern} is no longer hidden.`,

  // Delete
  delete: "Delete",
  deletePages: "Delete pages",
  deleteThisPage: "Delete this page",
  deleteHelp: "Name a path, or several with `*`. You see what matches first.",
  deleteButton: "Delete…",
  deleteEffect:
    "This cannot be undone. A deleted page takes its views and reactions out of the site’s totals, and starts at 0 if it is read again.",
  pagesToDelete: "Pages to delete",
  /** @type {(n: number, views: number, reactions: number) => string} */
  willDelete: (n, views, reactions) =>
    `${count(n, "page")} will be deleted, with ${count(views, "view")} and ${count(reactions, "reaction")}.`,
  /** @type {(n: number, total: number) => string} */
  deleted: (n, total) => `Deleted ${part(n, total, "page")}.`,
  inventedPages: "Invented pages",
  inventedHelp:
    "Anyone can count a path that your site does not have. Tally asks your site about each page, and you see the list first.",
  pruneButton: "Find invented pages…",
  findingInvented: "Finding invented pages",
  /** @type {(host: string, n: number, total: number) => string} */
  asked: (host, n, total) => `Asked ${host} about ${number(n)} of ${count(total, "page")}.`,
  stopAndShow: "Stop and show",
  /** @type {(n: number, host: string) => string} */
  willPrune: (n, host) => `${count(n, "page")} that ${host} does not have will be deleted.`,
  nothingToDelete: "There is nothing to delete.",
  pagesKept: "Pages that are kept",
  /** @type {(n: number) => string} */
  keptMissing: (n) =>
    `Kept: ${count(n, "missing page")} with imported or large counts. If a post has moved, merge it; if not, delete it by name.`,
  /** @type {(n: number) => string} */
  unclear: (n) => `The site gave no clear answer about ${count(n, "page")}.`,
  /** @type {(n: number) => string} */
  unasked: (n) => `It has yet to be asked about ${count(n, "page")}.`,

  // Import
  import: "Import",
  importHelp:
    "An export of LeanCloud, Waline, Twikoo, GoatCounter, Google Analytics, Matomo, Plausible, Umami or Vercel, or any table of pages and counts. You see what would change first.",
  chooseFile: "Choose a file…",
  /** @type {(name: string) => string} */
  importTitle: (name) => `Import ${name}`,
  importEffect: "Only what the preview shows is imported.",
  columnsAndName: "Columns and name",
  columnsHelp: "Give a column by its header or its number. A later import under the same name replaces this one.",
  importOptions: {
    pathColumn: "Paths",
    slugColumn: "Slugs or ids",
    viewsColumn: "Views",
    visitorsColumn: "Visitors",
    name: "Name",
  },
  /** @type {(rows: number, format: string, pages: number, fresh: number) => string} */
  readRows: (rows, format, pages, fresh) =>
    `Read ${count(rows, "row")} (${format}) for ${count(pages, "page")}, ${number(fresh)} of them new.`,
  /** @type {(change: string) => string} */
  siteWouldChange: (change) => `The site’s totals would change: ${change}`,
  chooseToGoOn: "Answer above to go on.",
  whichViews: "Which column holds the views?",
  noViewsColumn: "None. (If one holds visitors, name it under “Columns and name”.)",
  whichPages: "Which column names the pages?",
  /** @type {(n: number) => string} */
  columnNumber: (n) => `Column ${number(n)}`,
  /** @type {(column: string) => string} */
  asPaths: (column) => `${column}, as paths or addresses`,
  /** @type {(column: string) => string} */
  asSlugs: (column) => `${column}, as slugs or ids`,
  otherHosts: "Some rows are of hosts that are not this site’s",
  otherHostsHelp: "They are left out, unless you tick them.",
  overlap: "An earlier import covers some of the same pages",
  countBoth: "Count both, because they cover different times",
  /** @type {(name: string, n: number) => string} */
  withdraw: (name, n) => `Withdraw all of ${name} (${count(n, "page")} in common)`,
  /** @type {(n: number) => string} */
  countedAlready: (n) => `This file is Tally’s own, and the site has counts on ${number(n)} of its pages`,
  addOnTop: "Add the file’s numbers on top",
  topUp: "Only raise each number to the file’s",
  /** @type {(n: number) => string} */
  wouldLower: (n) => `This would lower ${count(n, "page")} imported under the same name`,
  takeLower: "Take the lower numbers, and withdraw missing pages",
  lowerHelp: "If this is really another source, give it a name of its own under “Columns and name”.",
  planChanged: "The site’s numbers were changed after the preview. Preview again.",
  /** @type {(n: number, change: string) => string} */
  imported: (n, change) => `Imported ${count(n, "page")}. ${change}`,
  skipped: "Left out",
  /** @type {(file: string, line: number, why: string) => string} */
  atLine: (file, line, why) => `${file ? `${file}, line` : "Line"} ${number(line)}: ${why}`,
  skipReasons: {
    totals: () => "it is a row of totals",
    no_path: () => "it names no page",
    /** @type {(value: string) => string} */
    not_a_page: (value) => `“${value}” is not a page`,
    no_count: () => "it has no count",
    /** @type {(value: string) => string} */
    folder: (value) => `“${value}” is the sum of a folder`,
    /** @type {(value: string) => string} */
    sum_too_large: (value) => `the rows of ${value} add up to too much`,
    /** @type {(value: string, column: string) => string} */
    not_a_number: (value, column) => `“${value}” under ${column} is not a number`,
    /** @type {(value: string, column: string) => string} */
    negative: (value, column) => `“${value}” under ${column} is negative`,
    /** @type {(value: string, column: string) => string} */
    not_whole: (value, column) => `“${value}” under ${column} is not a whole number`,
    /** @type {(value: string, column: string) => string} */
    too_large: (value, column) => `“${value}” under ${column} is too large`,
    /** @type {(value: string, column: string) => string} */
    unknown_kind: (_value, column) => `${column} is not a reaction in TALLY_REACTIONS`,
  },
  importNotes: {
    /** @type {(rows: string) => string} */
    top_only: (rows) =>
      `This file is probably cut short: it has exactly ${rows} rows, the most that the tool’s dashboard gives. Use the tool’s full export.`,
    /** @type {(column: string) => string} */
    views_guessed: (column) => `The table has no header, so column ${column} is taken as views.`,
    no_views: () => "The file has no views, so only its other numbers are taken.",
    /** @type {(headers: string) => string} */
    unused_columns: (headers) => `These columns are not used: ${headers}.`,
    /** @type {(header: string) => string} */
    slugs: (header) => `The column ${header} is read as slugs or ids.`,
    visitors_added_up: () => "Visitors are added up over a page’s rows, which may count a reader twice.",
    visitors_by_date: () => "Visitors are left out, because those of different dates cannot be added up.",
    visitors_unknown: () => "The file does not say how many visitors there were, so none are taken.",
    site_visitors_at_least: () => "The site’s visitors are taken to be those of its most visited page.",
    /** @type {(line: string) => string} */
    first_table_only: (line) => `Only the first table is read. Another begins at line ${line}.`,
    duplicates: () => "Some pages have several rows, of which the largest is taken.",
    first_visits: () =>
      "GoatCounter counts a reader’s first visit to a page, so its views are lower than other tools’.",
    page_views_only: () => "Only page views are taken. Other events are left out.",
  },

  // Busuanzi
  fromBusuanzi: "From Busuanzi…",
  busuanziTitle: "Import from Busuanzi",
  busuanziEffect:
    "Busuanzi has no export, so Tally asks it about each page in your sitemap, with a second between pages. You see what would change before anything is imported.",
  sitemap: "Your site’s sitemap",
  sitemapHelp: "Give its path or address. If a Hexo blog has none, add `hexo-generator-sitemap` and publish again.",
  readAfresh: "Forget the earlier answers, and ask again",
  startReading: "Start reading",
  /** @type {(pages: number, first: string, unread: number) => string} */
  willRead: (pages, first, unread) =>
    `The sitemap has ${count(pages, "page")}, beginning with ${first}\nLeft to read: ${number(unread)}, which takes ${count(Math.ceil(unread / 60), "minute")} or a little more.`,
  pagesRead: "Pages read",
  /** @type {(n: number, total: number) => string} */
  readOfPages: (n, total) => `Read ${part(n, total, "page")}.`,
  keepTabOpen: "Keep this tab open.",
  busuanziResumes: "Nothing is imported yet. This browser keeps the answers, so the next try goes on from here.",

  // Restore
  restore: "Restore",
  restoreHelp:
    "Bring your numbers back after a loss, or move them here from another Tally. You see what would change first.",
  restoreBackupButton: "Restore a backup…",
  /** @type {(name: string) => string} */
  restoreTitle: (name) => `Restore ${name}`,
  /** @type {(host: string) => string} */
  onTally: (host) => `Tally at ${host}`,
  restoreEffect: "Only the sites listed here change. If the restore is interrupted, doing it again finishes it.",
  whichSites: "Which of the backup’s sites?",
  allSites: "All of them",
  /** @type {(site: string) => string} */
  onlySite: (site) => `Only “${site}”`,
  whichMode: "What becomes of the counts that are here now?",
  addBackup: "Add: keep them, and add the backup’s",
  replaceWithBackup: "Replace: drop them, and keep only the backup’s",
  sitesToRestore: "Sites to restore",
  inBackup: "In the backup",
  /** @type {(time: string) => string} */
  backupMade: (time) => `This backup was made on ${timeName(time)}.`,
  /** @type {(site: string, from: number, to: number) => string} */
  willRestore: (site, from, to) => `Site “${site}” will go from ${number(from)} to ${count(to, "view")}.`,
  /** @type {(site: string, from: number, to: number) => string} */
  willReplace: (site, from, to) =>
    `Site “${site}” will lose all that it has, and go from ${number(from)} to ${count(to, "view")}. This cannot be undone.`,
  /** @type {(site: string) => string} */
  willResume: (site) => `Site “${site}” has part of this backup, and will get the rest.`,
  /** @type {(site: string) => string} */
  hasBackupAlready: (site) => `Site “${site}” has this backup already.`,
  /** @type {Record<import("../types").RestoredSite["notes"][number], (site: string) => string>} */
  restoreNotes: {
    not_served: (site) => `To see and count “${site}”, add it to \`TALLY_SITES\`.`,
    over_max_pages: (site) =>
      `“${site}” has more pages than \`TALLY_MAX_PAGES\`. Until you raise that, a new page counts only if your site has it.`,
    secret_kept: (site) => `On “${site}”, the backup’s reactions will count, but readers cannot take them back.`,
    secret_replaced: (site) => `On “${site}”, the present reactions will stay, but readers cannot take them back.`,
    visitors_as_number: (site) =>
      `This Redis takes the visitors of “${site}” only as a number, so those who return will count again.`,
  },
  /** @type {(site: string, pages: number, views: number) => string} */
  restored: (site, pages, views) => `Restored site “${site}”: ${count(pages, "page")}, ${count(views, "view")}.`,
  restoreArchiveButton: "Restore from the archive…",
  restoreArchiveTitle: "Restore from the archive",
  restoreArchiveEffect:
    "Each site gets back what Redis has lost. What was counted, set or imported since then stays. Repeating it is safe.",
  inArchive: "In the archive",
  /** @type {Record<"all" | "some" | "evicted", (site: string) => string>} */
  archiveLacks: {
    all: (site) => `Redis has lost site “${site}”, so the archive’s counts will be added to those that it has now.`,
    some: (site) =>
      `Redis has part of site “${site}”. Each page and day will get what it lacks, and corrections that the loss undid will be made again.`,
    evicted: (site) =>
      `Site “${site}” has lost no totals. It will get back only daily rankings that Redis has dropped, if any.`,
  },
  /** @type {(site: string, views: number, reactions: number, days: number) => string} */
  gotBack: (site, views, reactions, days) =>
    `Site “${site}” got back ${count(views, "view")}, ${count(reactions, "reaction")} and ${count(days, "daily ranking")}.`,

  // Set-up
  bringNumbers: "Have numbers already? Import them, or restore a backup",
  setupLead: "Two lines on your blog, and the numbers start to arrive.",
  addToEveryPage: "Add to every page",
  copy: "Copy",
  copied: "Copied.",
  copyRefused: "The browser did not allow copying. The lines are selected, ready to copy.",
  snippetHelp:
    "The first line counts. Put the second where the number belongs. A view counts after five seconds of reading.",
  onlineHelp:
    "To measure who is online now, add `data-online` to the first line. That costs a few more Redis commands.",
  previewsDoNotCount: "A preview of your blog on localhost does not count. Publish it to see the first view.",
  /** @type {(n: number) => string} */
  previewsSeen: (n) =>
    `The tag works: ${count(n, "preview")} on localhost reached Tally today. Previews do not count, so publish your blog to see views.`,
  previewsCount: "Under `tally local`, previews of your blog on localhost count too.",
  checks: "Checks",
  checkAgain: "Check again",
  notChecked: "This could not be checked.",
  levels: {
    fault: "Fault",
    warning: "Warning",
    ok: "OK",
  },
  refusedOrigins: "Refused origins",
  noneRefused: "This instance has refused none lately.",
  refusedHelp: "These were not counted. If one is yours, add it to `TALLY_HOSTS`.",
  /** @type {(n: number, last: string) => string} */
  refusedTimes: (n, last) => `${count(n, "request")}, the last on ${timeName(last)}`,
  commands: "Redis commands this month",
  noCommandCount: "There is no count until Redis answers.",
  freePlanUse: "Use of the free plan",
  /** @type {(used: number, free: number) => string} */
  ofFreePlan: (used, free) => `${percent(used / free)} of the ${number(free)} in Upstash’s free plan`,
  commandsBasis:
    "Counted by Tally for all its sites, since the month began in UTC or since an upgrade began the count. Other users of the same Redis are left out.",
};
