// Why a record cannot be read, or the engine cannot run. A code that is added to the English does not compile without its Japanese.
import { rankToKanji } from "tsshogi";
import type { START_WORDINGS } from "../../src/base/start-errors.ts";
import type { RECORD_WORDINGS } from "../../src/records/faults.ts";
import type { POSITION_WORDINGS } from "../../src/shogi/faults.ts";
import type { LINK_WORDINGS } from "../model/share-link.ts";
import { BACKUP_REASONS } from "./coach.ts";
import { NETWORK_REASONS } from "./network.ts";

const SIDES = ["先手", "後手"];
/** By piece type. */
const PIECES = " 歩香桂銀角飛金玉";
const fileOf = (square: number): number => Math.floor(square / 9) + 1;

const POSITION: typeof POSITION_WORDINGS = {
  noPosition: () => "局面がありません。startpos か SFEN を書いてください",
  afterStartpos: (text) => `startpos の後に ${text} があります。指し手の前には moves が必要です`,
  afterSfen: (text) => `手数の後に ${text} があります。指し手の前には moves が必要です`,
  rankCount: (text, count) => `盤面（${text}）が9段ではなく${count}段です`,
  rankPiece: (rank, text, piece) => `${rank}段目（${text}）に不明な駒 ${piece} があります`,
  rankLength: (rank, text, count) => `${rank}段目（${text}）が9マスではなく${count}マスです`,
  badSide: (text) => `${text ? `手番が ${text} です` : "手番がありません"}。b か w を書いてください`,
  noHands: () => "持ち駒の欄がありません。持ち駒がなければ - と書いてください",
  badHands: (text, item) => `持ち駒（${text}）に不明な項目 ${item} があります`,
  badMoveNumber: (text, limit) => `手数が ${text} です。${limit} 以下の整数にしてください`,
  deadPiece: (color, type, square) =>
    `${SIDES[color]}の${fileOf(square)}${rankToKanji((square % 9) + 1)}の${PIECES[type]}は行き所がありません`,
  twoKings: (color) => `${SIDES[color]}の玉が2枚あります`,
  twoPawns: (color, square) => `${SIDES[color]}の${fileOf(square)}筋が二歩です`,
  tooMany: (type, count, limit) => `${PIECES[type]}が${count}枚あります。一組は${limit}枚です`,
};

const RECORD: typeof RECORD_WORDINGS & typeof LINK_WORDINGS = {
  line: (number) => `${number}行目`,
  game: (number) => `${number}局目`,
  tooLarge: (megabytes) => `上限の ${megabytes} MB を超えています`,
  empty: () => "内容が空です",
  notRecord: () => "KIF・KI2・CSA・JKF・USI・SFEN のどの形式でもありません",
  noGame: () => "棋譜が含まれていません",
  longLine: (limit) => `${limit}文字を超えています`,
  manyLines: (limit) => `1局は${limit}行までです`,
  manyValues: (limit) => `JSON の値は${limit}個までです`,
  badPly: () => "リンクの ply は整数にしてください",

  badStart: () => "開始局面の誤り",
  emptyBoard: () => "盤上に駒がありません",
  kingCanBeTaken: () => "手番でない側の玉に王手がかかっています",
  rowPiece: (piece) => `盤面の段に不明な駒 ${piece} があります`,
  rowLength: (count) => `盤面の段が9マスではなく${count}マスです`,
  rowTwice: (row) => `盤面に ${row} が2回あります`,
  rowMissing: (rank) => `盤面に P${rank} の段がありません`,
  rowOpen: () => "盤面の段が | で終わっていません",
  manyRows: () => "盤面が9段を超えています",
  fewRows: (count) => `盤面が${count}段で終わっています`,
  rowLabel: (label, due) => `${due}段目の位置に「${label}」の段があります`,
  handItem: (item) => `持ち駒に不明な項目 ${item} があります`,
  unknownHandicap: (text) => `手合割 ${text} は不明で、盤面図もありません`,

  twoStarts: (name, sfen) =>
    `手合割 ${name} はソフトによって配置が異なり、指し手からは区別できません。${sfen} として読みます`,
  badTime: (text) => `消費時間 ${text} は不正なので読み飛ばします（以降の同様の値も）`,
  otherWinner: (statement, ending) => `終局（${ending}）と勝敗の記載が食い違います。記載どおり${statement}とします`,

  afterEnding: (text, ending) => `終局（${ending}）の後に ${text} があります`,
  tooManyMoves: (limit, inAll) => `1局は${limit}手まで、変化を含めて${inAll}手までです`,
  misnumbered: (number, last) => `${last}手目の次が${number}手目です。指し手の抜けか、番号の誤りがあります`,
  notMove: (text) => `${text} は指し手として読めません`,
  notUsiMove: (text) => `${text} は USI 形式の指し手ではありません`,
  notCsa: (text) => `${text} は CSA 形式の文ではありません`,
  notCsaMove: (text) => `${text} は指し手・消費時間・終局のどれでもありません`,
  unmarkedMove: (text) => `${text} の前には、手数と空白、または ▲ か △ が必要です`,
  unmarkedComment: (text) => `${text} は指し手として読めません。コメントなら先頭に * が必要です`,
  badBranch: (text) => `${text} の分岐元の指し手がありません`,

  illegalMove: (number, text, cause) => `${number}手目の ${text} は反則です（${cause}）`,
  variationEnds: (fault) => `${fault}。変化はそこで終わります`,
  gameEnds: (fault) => `${fault}。棋譜はそこで終わります`,
  squareTaken: () => "そのマスには駒があります",
  emptySquare: () => "移動元に駒がありません",
  notInHand: () => "その駒は持ち駒にありません",
  notOnSquare: () => "移動元にその駒がありません",
  leavesCheck: () => "自玉に王手がかかった状態になります",
  wrongWay: () => "その駒はそのように動けません",
  pawnDropMate: () => "打ち歩詰めです",
  secondPawn: () => "二歩です",
  deadDrop: () => "行き所のない駒です",
  noLastMove: () => "「同」が指す直前の手がありません",
  noSuchMove: () => "そこへ動ける駒がないか、複数あります",
  outOfTurn: () => "相手の手番です",

  badJson: (cause) => `JSON として読めません（${cause}）`,
  notJkf: () => 'この JSON には "moves" がなく、JKF の棋譜ではありません',
  notList: (path) => `${path} は配列にしてください`,
  notObject: (path) => `${path} はオブジェクトにしてください`,
  deepForks: (limit) => `分岐の深さが${limit}を超えています`,
  notEnding: (text) => `${text} は終局の種類ではありません`,
  unknownPreset: (text) => `手合 ${text} は不明です`,
  badJkfBoard: () => "data には 9 × 9 の盤面と両者の持ち駒が必要です",
};

const START: typeof START_WORDINGS = {
  noSimd: () =>
    "このブラウザでは WebAssembly の SIMD が使えません。Chrome 91・Firefox 89・Safari 16.4 以降が必要です。",
  workerRefused: (url) =>
    `ワーカー${url ? `（${url}）` : ""}を起動できません。ファイルの内容と Content-Security-Policy を確認してください。`,
  workerDied: (cause) => `ワーカーが停止しました（${cause}）`,
  cannotDownload: (url, cause) => `${url} をダウンロードできません: ${cause}`,
  httpStatus: (status) => `サーバーの応答は ${status} でした`,
  unreachable: () => "サーバーに接続できないか、このページからの取得が許可されていません",
  stalled: (seconds) => `${seconds}秒間、データが届きませんでした`,
  cannotLoad: (name, cause) => `${name} を読み込めません: ${cause}`,
  outOfMemory: (megabytes) => `${megabytes} MB のメモリを確保できません`,
  noTable: () => "ハッシュ用のメモリが足りません",
  noThread: (cause) => `探索スレッドを起動できません（${cause}）`,
};

export const JAPANESE_REASONS = { ...POSITION, ...RECORD, ...START, ...BACKUP_REASONS, ...NETWORK_REASONS };
