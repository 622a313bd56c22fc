/** A page as the API takes it. */
type PageName = { path?: string; slug?: string | number };

/** Numbers by metric, or by kind of reaction. */
type Counts = Record<string, number>;

type Kind = { name: string; max: number; excludes?: string[] };

/** What the server says of reaction bars. Labels are by kind, and messages by the cause that they explain. */
type Bar = { kinds: Kind[]; labels: Record<string, string>; messages: Record<string, string> };

/** What this browser keeps about a page, for all its tabs. */
interface Saved {
  /** Made with the first click. */
  ticket?: string;
  /** What the ticket holds, as the server last said. */
  held: Counts;
  /** What the reader's clicks ask for, until the server has answered for the last of them. */
  wanted?: Counts;
  /** The number of that last click. */
  click: number;
  /** The number of the click that was last answered, or 0 after a failure. */
  answered?: number;
  /** The page's reactions without this reader's. */
  others?: Counts;
  /** When the server last answered a click. */
  asOf?: number;
}

/** A page, or the whole site. */
interface Subject {
  /** The server's name for it, once that has answered. */
  _name?: string;
  /** The name under which its reactions are saved. */
  _savedAs?: string;
  /** The round in which its numbers were last asked for. */
  _round?: number;
}

/** A page as the document spells it. Spellings with the same name share their numbers and reactions. */
interface Page extends Subject {
  _field: "path" | "slug";
  _spelling: string;
  _savedAs: string;
  /** This tab is to send the saved clicks, if there are any. */
  _isDue?: boolean;
  _isSending?: boolean;
  /** The reason or error code with which its last click did not count. */
  _why?: string;
}

interface Totals {
  sitePv: number;
  siteUv: number;
  todayPv: number;
  todayUv: number;
}

/** The answer of each route. */
interface Answers {
  view: Outcome & Totals & { path: string; views: number; uniques: number; reactions: Counts };
  views: Totals &
    Bar & { paths: Record<string, string>; views: Counts; uniques: Counts; reactions: Record<string, Counts> };
  /** An error has only the code. */
  react: Outcome & { path: string; reactions: Counts; mine: Counts; code?: string };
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
