// The answers of the admin API, as /openapi.yaml describes them.

export interface Figures {
  views: number;
  uniques: number;
  reactions: Record<string, number>;
}

/** What was counted on one day or several. Only a site has visitors by day, and not for every day. */
export interface Traffic {
  views: number;
  reactions: number;
  visitors?: number;
}

export interface Day extends Traffic {
  day: string;
}

/** The traffic of the period that was asked for, and of as many days before it if they are kept. */
export interface Comparison {
  period?: Traffic;
  previous?: Traffic;
}

export interface Overview extends Figures, Comparison {
  site: string;
  sites: string[];
  hosts: string[];
  kinds: string[];
  timezone: string;
  pages: number;
  online: number;
  onlineMeasured: boolean;
  today: string;
  keptFrom: string;
  days: Day[];
  hidden: string[];
  moved: { from: string; to: string }[];
  hasArchive: boolean;
  maxUpload: number;
}

export interface Unranked {
  reason: "hidden" | "home" | "401" | "404" | "410" | "noindex" | "list" | "duplicate";
  pattern?: string;
}

export interface Page extends Figures, Comparison {
  path: string;
  title?: string;
  url?: string;
  unranked?: Unranked;
}

export interface FromTo {
  from: number;
  to: number;
}

export interface Conflict {
  overlaps?: { name: string; pages: number }[];
  lowering?: { pages: number };
  hosts?: boolean;
  counted?: { pages: number };
}

export interface Skipped {
  where: string;
  reason: string;
  code: string;
  line?: number;
  file?: string;
  column?: string;
  value?: string;
}

export interface ImportReport {
  plan: string;
  format: string;
  rows: number;
  pages: number;
  newPages: number;
  views: number;
  visitors: number;
  reactions: Record<string, number>;
  changes: (FromTo & { path: string; visitors: FromTo; reactions: Record<string, FromTo> })[];
  changedPages: number;
  otherHosts: { host: string; views: number }[];
  skipped: Skipped[];
  skippedRows: number;
  notes: string[];
  noteCodes: { code: string; value?: string }[];
  conflict?: Conflict;
}

export interface Finding {
  subject: string;
  level: "ok" | "warning" | "fault";
  text: string;
  fix?: string;
  restore?: "backup" | "archive";
}

export interface Setup {
  findings: Finding[];
  refused: { host: string; count: number; last: string }[];
  commands?: { month: number; free: number; basis: string };
  previews?: { count: number; counted: boolean };
}

export type Reason =
  | "repeat"
  | "bot"
  | "preview"
  | "challenge"
  | "allowance"
  | "rate_limited"
  | "foreign_origin"
  | "key_required"
  | "blocked"
  | "too_many_pages";

export interface Suspect {
  path: string;
  views: number;
  reactions: number;
  kept?: "imported" | "popular";
}

export interface TitleProgress {
  read: number;
  total: number;
}

/** A page as a preview lists it. */
export interface Listed {
  path: string;
  title?: string;
  views: number;
}

export interface Move {
  from: string;
  to: string;
  views: number;
  joins: number;
}

export interface FigureChange extends FromTo {
  figure: string;
  days?: (FromTo & { day: string })[];
}

/** The body of an answer other than success. */
export interface BusuanziAnswer {
  page_pv: number;
  site_pv: number;
  site_uv: number;
}

export interface SiteSize {
  pages: number;
  views: number;
}

/** A site in Redis, and in what it is restored from. */
export interface Compared {
  site: string;
  held: SiteSize;
  saved: SiteSize;
}

export interface RestoredSite extends Compared {
  wasThere: boolean;
  resumes: boolean;
  notes: ("not_served" | "over_max_pages" | "secret_kept" | "secret_replaced" | "visitors_as_number")[];
}

export interface Problem {
  error?: string;
  code?: string;
  begun?: boolean;
  needs?: "views" | "pages";
  columns?: string[];
  backupSites?: string[];
  retry?: boolean;
}

/** What each route answers with. */
export interface Answers {
  overview: Overview;
  pages: { total: number; pages: Page[]; titles?: TitleProgress };
  page: { page: Page; days: Day[] };
  setup: Setup;
  alerts: { alerts: Finding[] };
  referrers: { referrers: { host: string; views: number }[]; other: number };
  titles: TitleProgress & { state: "reading" | "done" | "unreachable" | "no_address" };
  set: { path: string; matched?: number; changes: FigureChange[] };
  merge: {
    from: string;
    to: string;
    matched: number;
    moves: Move[];
    hidden: string[];
    shown: number;
    source?: Listed & { exists: boolean };
    target?: Listed & { exists: boolean };
  };
  twins: { matched: number; moves: Move[]; paths: string[] };
  hide: { pattern: string; matched: number; pages: Listed[] };
  delete: { count: number; pages: Listed[]; paths: string[]; loss: { views: number; reactions: number } };
  "prune/suspects": { host: string; total: number; pages: Suspect[] };
  "prune/check": { missing: string[]; unclear: number };
  "prune/delete": { deleted: number };
  uncounted: { reasons: Partial<Record<Reason, number>>; pages: { path: string; count: number }[] };
  import: ImportReport;
  "busuanzi/pages": { pages: string[] };
  "busuanzi/ask": BusuanziAnswer;
  restore: { plan: string; savedAt: string; backupSites: string[]; sites: RestoredSite[] };
  /** The preview has the first half of each site, and the restore the second. */
  "restore/archive": {
    sites: (Compared & { lacks: "all" | "some" | "evicted" } & { views: number; reactions: number; days: number })[];
  };
}

export type Query = Record<string, string | number | boolean | undefined>;

/** So many days, up to and including one that is today unless given. */
export type Period = { days: "1" | "7" | "30" | "90" | "365" | "all"; to?: string };

/** What the address names. An empty part is left out of it. */
export interface Place {
  view: "" | "overview" | "manage" | "setup";
  site: string;
  days: Period["days"];
  /** One day, picked from the chart. */
  day: string;
  page: string;
}

/** What a change would do. */
export interface Preview {
  summary: string;
  /** Set if the owner has probably made a mistake. */
  doubtful?: boolean;
  body?: Node[];
  /** Makes just that change, and says what it did. Absent if the change cannot go ahead. */
  act?: (run: Run) => Promise<string>;
}

/** A change that is under way. */
export interface Run {
  /** Tells how far it has come, which also lets the owner stop it. */
  report(progress: string): void;
  isStopped(): boolean;
}
