export const PAGE_STYLE = `
:root, :host { color-scheme: light dark; --page: #f7f5f0; --card: #fff; --ink: #24211c; --faint: #6d675c; --rule: #e2ddd2;
  --curve: #35506f; --best: #157a45; --played: #c62f2f;
  --inaccuracy: #2b74b8; --mistake: #b56a00; --blunder: #c62f2f; --missed-mate: #8440bd; }
@media (prefers-color-scheme: dark) {
  :root, :host { --page: #191a1d; --card: #232529; --ink: #e9e6df; --faint: #a3a099; --rule: #383b41; --curve: #9dbde3;
    --best: #3fb877; --played: #f0625d; --inaccuracy: #6cb0ee; --mistake: #eba53c; --blunder: #f0625d; --missed-mate: #c08cf0; }
}
* { box-sizing: border-box; }
body { max-width: 1120px; margin: 0 auto; padding: 24px 16px 48px; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, "Hiragino Sans", "Yu Gothic", "Noto Sans CJK JP", sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: clamp(1.15rem, 4vw, 1.6rem); }
h2 { margin: 32px 0 10px; font-size: 1.15rem; }
h3 { margin: 0 0 6px; font-size: 1rem; }
p { margin: 4px 0; }
a { color: inherit; }
.tables { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(480px, 100%), 1fr)); gap: 0 20px; }
.figures .left { width: 35%; min-width: 7em; white-space: normal; }
.figures th { white-space: normal; vertical-align: bottom; word-break: keep-all; overflow-wrap: normal; }
.figures th:nth-child(3) { white-space: nowrap; }
.bar { height: 5px; margin: 1px 0 3px; fill: var(--curve); }
.bar :first-child { fill: var(--rule); }
.accuracy { color: var(--best); }
.winRate { color: var(--curve); }
.faint, dt, th, .comment { color: var(--faint); }
dl { display: flex; flex-wrap: wrap; gap: 0 20px; margin: 8px 0 0; font-size: .87rem; }
dt, dd { display: inline; margin: 0 4px 0 0; }
.card { padding: 14px; border: 1px solid var(--rule); border-radius: 10px; background: var(--card); overflow-x: auto; }
.points { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr)); gap: 14px; }
.points .card { break-inside: avoid; }
.inaccuracy { color: var(--inaccuracy); }
.mistake { color: var(--mistake); }
.blunder { color: var(--blunder); }
.missed-mate { color: var(--missed-mate); }
.played { color: var(--played); }
.best { color: var(--best); }
.legend { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 20px; font-size: .87rem; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 10px; text-align: right; vertical-align: top; white-space: nowrap; }
th { font-size: .87rem; font-weight: 500; }
td { border-top: 1px solid var(--rule); }
.left, .wide { text-align: left; }
.wide { width: 55%; min-width: 22em; white-space: normal; }
.comment { font-size: .87rem; white-space: pre-wrap; }
.move { white-space: nowrap; }
:target { outline: 2px solid var(--curve); scroll-margin: 30vh; }
svg { display: block; width: 100%; }
.graph text { fill: var(--faint); font-size: 12px; }
.graph .level { stroke: var(--rule); }
.graph .even { stroke: var(--faint); }
.graph polygon { fill: var(--curve); opacity: .16; }
.graph polyline { fill: none; stroke: var(--curve); stroke-width: 2; stroke-linejoin: round; }
.graph g polyline { stroke: currentColor; }
.graph .reach { opacity: 0; }
.graph rect { fill: var(--curve); opacity: 0; }
.graph a:hover rect { opacity: .2; }
.graph circle { fill: currentColor; stroke: var(--card); stroke-width: 1.5; }
@media (max-width: 600px) {
  .graph { overflow: visible; width: calc(100% - 8px); margin-left: 8px; }
  .graph text { font-size: 24px; }
  .graph polyline { stroke-width: 4; }
  .graph circle { r: 10px; }
  .graph .reach { r: 24px; }
  th, td { padding: 4px 6px; }
  .card { padding: 10px 6px; }
  .figures th { font-size: .72rem; }
  .figures :is(th, td) { padding: 4px 3px; }
}
.diagram { max-width: 400px; margin: 0 auto 6px; }
.diagram text { fill: var(--ink); text-anchor: middle; dominant-baseline: central; }
.diagram .board { fill: #f1d9a2; stroke: #5a4521; stroke-width: 1.5; }
.diagram .grid { stroke: #8a7142; stroke-width: .7; }
.diagram .piece { fill: #1c1608; font-size: 25px; font-weight: 500; }
.diagram .promoted { fill: #a81414; }
.diagram .held { font-size: 20px; }
.diagram .count { font-size: 12px; text-anchor: start; }
.diagram .label { fill: var(--faint); font-size: 11px; }
.diagram .target { fill: currentColor; opacity: .25; }
.diagram .arrow { fill: currentColor; opacity: .8; }
`;
