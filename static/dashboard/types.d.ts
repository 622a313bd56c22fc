// The answers of the admin API, as /openapi.yaml describes them.

export interface Figures {
  views: number;
  uniques: number;
  reactions: Record<string, number>;
}

export interface Day {
  day: string;
  views: number;
  reactions: number;
}

export interface Overview extends Figures {
  site: string;
  sites: string[];
  hosts: string[];
  kinds: string[];
  timezone: string;
  pages: number;
  online: number;
  days: Day[];
  hidden: string[];
  moved: { from: string; to: string }[];
}

export interface Unranked {
  reason: "hidden" | "home" | "401" | "404" | "410" | "noindex" | "list" | "duplicate";
  pattern?: string;
}

export interface Page extends Figures {
  path: string;
  title?: string;
  url?: string;
  unranked?: Unranked;
}

export interface Conflict {
  overlaps?: { name: string; pages: number }[];
  lowering?: { pages: number };
}

export interface ImportReport {
  name: string;
  format: string;
  rows: number;
  pages: number;
  newPages: number;
  views: number;
  changes: { path: string; from: number; to: number }[];
  changedPages: number;
  skipped: { where: string; reason: string }[];
  skippedRows: number;
  notes: string[];
  conflict?: Conflict;
}

export interface Finding {
  subject: string;
  level: "ok" | "warning" | "fault";
  text: string;
  fix?: string;
}

export interface Setup {
  findings: Finding[];
  refused: { host: string; count: number; last: string }[];
  commands?: { month: number; free: number; basis: string };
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

/** What each route answers with. */
export interface Answers {
  overview: Overview;
  pages: { total: number; pages: Page[] };
  page: { page: Page; days: Day[] };
  setup: Setup;
  alerts: { alerts: Finding[] };
  set: { changes: { path: string; figure: string; from: number; to: number }[] };
  merge: { from: string; to: string; matched: number };
  twins: { matched: number; moves: { from: string; to: string; views: number }[] };
  hide: { pattern: string; matched: number };
  delete: { count: number; pages: { path: string; views: number }[] };
  "prune/suspects": { host: string; total: number; pages: Suspect[] };
  "prune/check": { missing: string[]; unclear: number };
  "prune/delete": { deleted: number };
  uncounted: { reasons: Partial<Record<Reason, number>>; pages: { path: string; count: number }[] };
  import: ImportReport;
}

export type Query = Record<string, string | number | boolean | undefined>;
