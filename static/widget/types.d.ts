/** A page as the API takes it. */
type PageName = { path?: string; slug?: string | number };

/** Numbers by metric, or by kind of reaction. */
type Counts = Record<string, number>;

type Kind = { name: string; max: number; excludes?: string[] };

/** What this browser keeps about one page: its ticket, and the reactions which that holds. */
type Holding = [ticket: string, mine: Counts];

/** What the widget knows of a page, or of the whole site. */
interface Subject {
  /** Empty until the server has answered. */
  _counts: Counts;
  /** The round in which its numbers were last asked for. */
  _round?: number;
}

interface Page extends Subject {
  _field: "path" | "slug";
  _name: string;
  _writtenAt: number;
  /** Stands in for localStorage where that is blocked. */
  _holding?: Holding;
  /** The reactions that the reader's clicks ask for, until the server has caught up. */
  _wanted?: Counts;
}

interface Totals {
  sitePv: number;
  siteUv: number;
}

/** The answer of each route. */
interface Answers {
  view: Outcome & Totals & { views: number; uniques: number; reactions: Counts };
  views: Totals & { views: Counts; uniques: Counts; reactions: Record<string, Counts>; kinds: Kind[] };
  react: Outcome & { reactions: Counts; mine: Counts };
  heartbeat: { online: number };
  top: { top: { title: string; url: string }[] };
}

interface ShadowRoot {
  /** The round and query that a <tally-top> last asked with. */
  _asked?: string;
}

interface Window {
  navigation?: EventTarget;
  tally?: {
    view(page?: string | PageName): Promise<Answers["view"] | undefined>;
    counts(paths: string[]): Promise<Answers["views"] | undefined>;
    refresh(): void;
    setVisitor(id: string): void;
    ignore(on: boolean): void;
  };
}

interface Document {
  prerendering?: boolean;
}

declare module "*.css" {
  const text: string;
  export default text;
}
