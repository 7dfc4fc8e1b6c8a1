// The words for choosing a network, in both languages.
import type { NETWORK_WORDINGS } from "../../src/base/network-faults.ts";

export const NETWORK_ENGLISH = {
  title: "Network",
  builtIn: "built-in",
  loading: "loading…",
  hint: "Choose nn.bin together with its progress.bin and eval_options.txt, if it has them. They stay in this browser.",
  choose: "Choose network files",
  goBack: "Use the built-in network",
  scale: "FV_SCALE, as its author states",
  notKept: "The browser could not store the network, so it lasts only until you reload.",
};

export const NETWORK_JAPANESE: typeof NETWORK_ENGLISH = {
  title: "評価関数",
  builtIn: "内蔵",
  loading: "読み込み中…",
  hint: "nn.bin を選んでください。progress.bin や eval_options.txt があれば一緒に選びます。ファイルはこのブラウザに保存されます。",
  choose: "評価関数ファイルを選ぶ",
  goBack: "内蔵の評価関数に戻す",
  scale: "FV_SCALE（作者の指定値）",
  notKept: "評価関数をブラウザに保存できませんでした。再読み込みするまでの間だけ使えます。",
};

export const NETWORK_REASONS: typeof NETWORK_WORDINGS = {
  cannotLoadNetwork: (name) => `評価関数 ${name} を読み込めません`,
  noNetworkFile: () => "選んだファイルの中に評価関数（nn.bin）がありません",
  networkTooLarge: (name, limit) => `${name} は上限の ${limit} MB を超えています`,
  networkVersion: (version, expected) =>
    `対応している形式ではありません（バージョンが ${expected} ではなく ${version} です）`,
  networkCutOff: (bytes) => `ファイルが途中（${bytes} バイト）で切れています`,
  networkTooShort: (bytes, shape, expected) =>
    `ファイルが途中で切れています（${shape} には ${expected} バイト必要ですが、${bytes} バイトです）`,
  noProgressFile: (shape) => `${shape} には、一緒に配布されている progress.bin も必要です`,
  progressLength: (name, bytes, expected) =>
    `${name} は進行度の表ではありません（${expected} バイトではなく ${bytes} バイトです）`,
  progressValue: (name, offset) => `${name} は進行度の表ではありません（${offset} バイト目が数値ではありません）`,
};
