// The JSON that the server gives the pages. Any module's JSDoc may name these types, with no import.
// tests/server/test_shapes.py holds them to what the server really sends.

/** Something that happened, in no language. Its other fields fill the slots of its sentence. */
interface Fact {
  kind: string;
  [slot: string]: string | number | boolean | number[] | null | undefined;
}

type HouseRules = Record<string, string | number>;

/** A table at one moment. An idle table has none of the fields of `GameState`. */
interface State extends Partial<GameState> {
  version: number;
  game: string | null;
  variant: string | null;
  hand: number;
  phase: "idle" | "draw" | "exchange" | "showdown" | "over";
  dealer: number | null;
  turn: number | null;
  pool: number;
  stakes: number;
  winners: number[];
  seats: Seat[];
  legal: string[];
  news: Fact[];
  notices: Fact[];
  calls: Fact[];
  result: Result | null;
  showdown: Showdown | null;
  alerts: string[];
  night: number | null;
  closed_night: number | null;
  books: number;
  lobby: Lobby | null;
  has_one_scorer: boolean;
  heat: Heat | null;
  table: Preferences;
}

interface GameState extends Terms {
  advice: Fact | null;
  drawing: number[];
  ask: { asker: number; holder: number; backwards: boolean } | null;
  tavern: { seat: number; effect: string } | null;
  begun: boolean;
  cards: string[];
  blockers: string[];
  exhausted: Record<string, number[]>;
  exhausted_last_hand: Record<string, number[]>;
  sides: number[][];
  awaited: number[];
  rest: { losers: number[]; lowest: string; doubtful: boolean } | null;
  refunds: { seat: number; count: number }[];
  unplayed: boolean;
  backers: number[];
  undone: boolean;
  taken_back: Fact[];
  tap_hand: number;
}

/** Money is in its currency's smallest unit. */
interface Terms {
  stake: number;
  unit: string;
  share: number;
  cause: string;
  rules: HouseRules;
}

interface Seat {
  seat: number;
  name: string;
  counters: number;
  card: string | null;
  paid: number;
  won: number;
  left: boolean;
  through: boolean;
  virgin: boolean;
  offered: boolean;
  price: number | null;
  price_in_stakes: number | null;
  tap: "dealer" | "lose" | "paid" | null;
}

interface Result {
  hand: number;
  dealer: number;
  players: number[];
  cards: Record<string, string>;
  losers: number[];
  reasons: Fact[];
  fines: Fact[];
  counters: number[];
}

interface Showdown {
  hand: number;
  open: boolean;
  seconds: number;
  also: number[];
}

interface Lobby extends Terms {
  revision: number;
  guests: Guest[];
  removed: { id: string; name: string }[];
  variant: string;
}

interface Guest {
  id: string;
  name: string;
  player: string | null;
  phone: string | null;
  place: number | null;
}

interface Heat {
  title: string;
  round: number;
  number: number;
  advance: number;
  locked: boolean;
}

interface Preferences {
  way: "coins" | "words" | "cards";
  tracking: boolean;
  locked: boolean;
  rotation: number;
  spread: number;
  head: number;
  brightness: number | null;
  screen_turns: number;
  calm: boolean;
  one_scorer: boolean;
  muted: boolean;
  volume: number;
  language: string;
  variant: string;
  scorer: string | null;
  phones: (string | null)[];
  places: (number | null)[];
}

/** What the server writes into a page. Only some pages have the optional fields. */
interface Page {
  table: number;
  tables: number;
  device: string | null;
  plays: boolean;
  host: boolean;
  reads_books: boolean;
  virtual: boolean;
  variants: Variant[];
  currencies: Record<string, [pattern: string, point: string]>;
  /** Of the currencies that do not have two. */
  decimals: Record<string, number>;
  words: Record<string, string>;
  laptop?: boolean;
  real_buttons?: boolean;
  real_ring?: boolean;
  brightness?: number;
  demo?: string;
  sees_tables?: boolean;
  from_table?: boolean;
  stage?: "none" | "waiting" | "running";
  lesson?: any;
}

interface Variant {
  name: string;
  title: string;
  about: string;
  pack: string;
  pack_title: string;
  offered: boolean;
  clockwise: boolean;
  players: [fewest: number, most: number];
  sides: number;
  words: { sto: string; passo: string };
  winner_deals: boolean;
  options: [option: string, values: (string | number)[]][];
  cards: Record<string, Card> | null;
  blockers: string[];
}

/** Whatever is empty, or the same as the card's token, is left out. */
interface Card {
  name?: string;
  picture?: string;
  rank?: string;
  number?: number;
  half_points?: number;
  recount?: number;
  copies?: number;
  [form: string]: string | number | undefined;
}

/** GET /ui/tables/N/evening */
interface Evening {
  undecided: number | null;
  regulars: Regular[];
  follows_a_game: string | null;
  rule_sets: { name: string; variant: string; rules: HouseRules }[];
}

interface Regular {
  player: string;
  name: string;
}

/** GET /ui/hall/entrant. Once there is a champion, it has no tournament. */
interface EntrantNews {
  tournament: string | null;
  only_this_box: boolean;
  entrant: any;
  call: Call | null;
}

/** `venue` names another box. `admitted` says whether this phone may play at the table. */
interface Call {
  heat: string;
  begun: boolean;
  table: number;
  seat: number;
  venue: string | null;
  admitted: boolean;
}

/** What table/sheet.js gives every sheet. `data` is the sheet's own, and `edit` changes it. */
interface SheetGiven {
  state: State;
  role: { seat: number | null; scorer: boolean; barred: boolean; host: boolean; mayAct: boolean };
  variant: Variant;
  data: Record<string, any>;
  edit(changes: Record<string, any>): void;
  stale: boolean;
  open(sheet: string, data?: Record<string, any>): void;
  close(): void;
}

// What the pages draw with, in lib/dom.js.

interface Described {
  tag: string;
  props: Record<string, any>;
  children: Child[];
}

/** Any other object would be drawn as "[object Object]". */
type Child = Described | string | number | boolean | null | undefined | Child[];

/** Made by lib/page.js. Its fields change only through `set`, which redraws the page. */
type Store<T> = { readonly [Field in keyof T]: T[Field] } & { set(changes: Partial<T>): void };
