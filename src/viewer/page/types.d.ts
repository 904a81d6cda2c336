// What the WebAssembly module describes. Members that the command's JSON has too are in docs/inspecting.md.

declare const fzstd: {
  Decompress: new (onData: (chunk: Uint8Array) => void) => { push(chunk: Uint8Array, final: boolean): void };
};

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

declare const pako: {
  Inflate: new (options: { windowBits: number }) => {
    onData: (piece: Uint8Array) => void;
    push(data: Uint8Array, final: boolean): boolean;
  };
};

/** A command's name: its offset in the trace, or null if it is not in the trace. */
type Offset = number | null;

interface Share {
  used: number;
  limit: number;
}

interface Load {
  rdlines_count: number;
  line_cycles: number;
  row_cycles: number[];
  late_rows: { row: number; first_missing: number }[];
}

interface Cost {
  polygon: number;
  command: Offset;
  cycles: number;
  first_row: number;
  last_row: number;
}

interface FrameInfo {
  frame: number;
  list_frame: number;
  name: string | null;
  failure: string;
  /** The blank at which it got its registers. */
  latch: Offset;
  budget: { polygons: Share; vertices: Share; cycles: Share };
  load: Load;
  /** The polygons in drawing order, and then the dropped ones. */
  ids: number[];
}

interface Field {
  /** Names the field to the module. */
  handle: number;
  name: string;
  type: "number" | "fixed" | "flag" | "choice" | "color" | "address" | "bits";
  word: number;
  low: number;
  bits: number;
  fraction: number;
  labels: string[];
}

/** A command, or a rendering register. */
interface Editable {
  name: string | null;
  offset: Offset;
  code?: number;
  matrix_mode?: string;
  earlier?: boolean;
  /** What wrote it in the game, in words; empty if that is unknown. */
  origin?: string;
  entry?: number | null;
  words: number[];
  word_size: number;
  /** A field that is all of one word. */
  whole_word: Field;
  word_offsets: Offset[];
  layout: Field[];
  /** The matrix mode when a command runs, as MTX_MODE's parameter. */
  mode_in_force?: number;
  /** What a WRIT record has for a write to a register, or to a blank command's port. */
  access?: number;
  /** Where a STAT record holds a register that no write has set since, and the bits that it may have. */
  in_state?: { offsets: number[]; mask: number };
}

interface Setting {
  command: Offset;
  word: string;
  [field: string]: unknown;
}
interface Attributes extends Setting {
  alpha: number;
  id: number;
  mode: string;
  depth_test: string;
}
interface Texture extends Setting {
  address: number;
  format: string;
  width: number;
  height: number;
  transform: string;
  palette_command: Offset;
  palette_address: number | null;
}

type Matrices = Record<string, { values: number[]; commands?: Offset[] }>;

interface Vertex {
  command: Offset;
  position: number[];
  clip: number[];
  color: number[];
  color_command: Offset;
  texcoord: number[];
  texcoord_command: Offset;
  matrices?: Matrices;
}

interface Light {
  light: number;
  direction: number[];
  color: number[];
  direction_command: Offset;
  color_command: Offset;
}

interface Material {
  diffuse: number[];
  ambient: number[];
  specular: number[];
  emission: number[];
  dif_amb_command: Offset;
  spe_emi_command: Offset;
}

/** A dropped polygon has a reason and no index. One from a saved state has no vertices, matrices or lighting. */
interface Polygon {
  index?: number;
  reason?: string;
  phrase?: string;
  command: Offset;
  facing?: string;
  translucent?: boolean;
  hidden?: boolean;
  primitive?: string;
  attributes: Attributes;
  texture: Texture;
  screen_vertices?: { x: number; y: number; depth: number; w: number; color: number[] }[];
  vertices?: Vertex[];
  matrices?: Matrices;
  lights?: Light[];
  material?: Material;
}

interface Hit {
  outcome: string;
  lower: boolean;
  depth: number;
  stored_depth: number;
  color: number[];
  texcoord: number[];
}

interface Pixel {
  x: number;
  y: number;
  color: number[];
  rear: { depth: number; color: number[] };
  unfogged?: { depth: number; color: number[] };
  hits: Hit[];
  notes: { id: number; phrase: string; explanation: string | null }[];
}

interface Picture {
  width: number;
  height: number;
  /** How many polygons there are to draw. */
  polygons: number;
  /** How many more the free camera has in view, but no room for. */
  leftOut: number;
  /** Whether the free camera took it. */
  moved: boolean;
  /** One for each pixel, until the next call of the module. */
  values: Uint32Array<ArrayBuffer>;
}

interface Pose {
  yaw: number;
  pitch: number;
  right: number;
  up: number;
  forward: number;
  zoom: number;
  depth: number;
  tilt: number;
}

interface Pivot {
  depth: number;
  tilt: number;
}

// ---- Edits ----

/** What an input of the editor sets: a command's parameters, or the MTX_SCALE that is inserted after it. */
interface NewValues {
  words?: number[];
  scale?: number;
}

interface Patch {
  offset: number;
  size: number;
  value: number;
}

interface Insertion {
  /** Of its first write. */
  offset: number;
  /** The offset before which it goes, and whether it belongs to the command before that or the one after. */
  place: number;
  follows: boolean;
  /** An access and a value for each. */
  writes: number[][];
  /** These take out codes that it sends itself. */
  removals?: Patch[];
  /** It has the values that hold without it. */
  isNeutral: boolean;
}

type Change = Patch | Insertion;

// ---- Between the page and its worker ----

/** The arrays of ../wasm/overlay.h. */
interface Overlay {
  patches: Uint32Array;
  writes: Uint32Array;
}

interface OpenedTrace {
  number: number;
  size: number;
  frameCount: number;
  /** Where it is cut short, and what the save state lacks from which it was made. Either may be empty. */
  ending: string;
  note: string;
  /** The first frame that has a polygon. */
  packet: Uint8Array;
}

interface FrameRequest {
  trace: number;
  frame: number;
  ticket: number;
  overlay: Overlay;
  isPlaying: boolean;
}

interface Arrival {
  packet: Uint8Array;
  ticket: number;
  /** Otherwise it rests on an estimate, and the exact frame follows. */
  isExact: boolean;
}

interface Progress {
  task: string;
  share: number;
}

interface Cheat {
  /** Why the edit as a whole cannot be a code. */
  refusal: string | null;
  /** Where its words lie in main RAM, or why no code can hold them. */
  sentences: string[];
  /** Empty if there is none. */
  code: string;
}
