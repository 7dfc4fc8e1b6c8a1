// The report is the one that `tsubame report --html` writes. A shadow root keeps its styles and the board's apart.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { escapeMarkup } from "../../src/base/markup.ts";
import { formatReportBody, formatReportPage } from "../../src/review/player/page.ts";
import { reportOn } from "../../src/review/player/report.ts";
import type { GameMoment } from "../../src/review/player/types.ts";
import { PAGE_STYLE } from "../../src/review/report/page-style.ts";
import { Button } from "../controls/controls.tsx";
import { download } from "../controls/download.ts";
import { useStore } from "../controls/use-store.ts";
import { playedGames } from "../model/entries.ts";
import { openStored } from "../storage/autosave.ts";
import { entries, player } from "../storage/catalogue.ts";
import { text } from "../text/language.ts";

function linkTo({ source, number }: GameMoment): string {
  return `<a href="#" data-game="${escapeMarkup(source)}" data-ply="${number}">${text.coach.openGame}</a>`;
}

function Shadowed({ markup }: { markup: string }) {
  const store = useStore();
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // The page's content security policy allows no <style>.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(PAGE_STYLE);
    host.current!.attachShadow({ mode: "open" }).adoptedStyleSheets = [sheet];
  }, []);
  useLayoutEffect(() => void (host.current!.shadowRoot!.innerHTML = markup), [markup]);

  function follow(event: MouseEvent): void {
    const { game, ply } = (event.composedPath()[0] as HTMLElement).dataset;
    if (game === undefined) return;
    event.preventDefault();
    void openStored(store, game, Number(ply));
  }
  return <div ref={host} class="report" onClick={follow} />;
}

export function ReportPage() {
  const style = { words: text.review, notation: useStore().settings.value.notation };
  const report = useMemo(
    () => reportOn(player.value ?? text.you, playedGames(entries.value, player.value)),
    [entries.value, player.value],
  );
  if (report.overall.games === 0) return <p class="drop-hint">{text.coach.noReport}</p>;
  return (
    <>
      <Shadowed markup={formatReportBody(report, { ...style, sourceOf: linkTo })} />
      <div class="row">
        <Button
          class="plain"
          onClick={() => download(formatReportPage(report, { ...style, sourceOf: () => "" }), ".html")}
        >
          {text.coach.saveReport}
        </Button>
      </div>
    </>
  );
}
