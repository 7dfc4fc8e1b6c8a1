import { useEffect, useRef, useState } from "preact/hooks";
import { noticeOf } from "../../src/base/errors.ts";
import { Button, choicesOf, Field } from "../controls/controls.tsx";
import {
  chooseNetwork,
  chosenNetwork,
  keepNetwork,
  networkTrouble,
  restoreNetwork,
  withFileNames,
} from "../engine/network.ts";
import { text } from "../text/language.ts";
import { reasonText } from "../text/messages.ts";

const SCALES = choicesOf(
  Array.from({ length: 128 }, (_, index) => index + 1),
  String,
);

export function NetworkSetting() {
  const [isLoading, setLoading] = useState(false);
  const [refusal, setRefusal] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => void restoreNetwork(), []);
  const [network, trouble, words] = [chosenNetwork.value, networkTrouble.value, text.network];

  async function load(): Promise<void> {
    const files = [...(picker.current!.files ?? [])];
    // So that the same files can be chosen again.
    picker.current!.value = "";
    if (files.length === 0) return;
    let name = "";
    setRefusal("");
    setLoading(true);
    await chooseNetwork(files, (found) => (name = found)).catch((error: unknown) =>
      setRefusal(withFileNames(reasonText(noticeOf(error)), name)),
    );
    setLoading(false);
  }

  return (
    <div class="network-setting">
      <p role="status">
        {`${words.title}: `}
        <b>{isLoading ? words.loading : network ? `${network.name} (${network.shape})` : words.builtIn}</b>
        {network?.isScaleStated && ` · FV_SCALE ${network.fvScale}`}
      </p>
      {network?.fvScale !== undefined && !network.isScaleStated && (
        <Field
          label={words.scale}
          choices={SCALES}
          value={network.fvScale}
          onChange={(fvScale) => void keepNetwork({ ...network, fvScale })}
        />
      )}
      {[words.hint, ...(network?.remarks ?? [])].map((remark) => (
        <p class="faint">{remark}</p>
      ))}
      {(refusal || trouble) && (
        <p class="error" role="alert">
          {refusal || (trouble === "notKept" ? words.notKept : withFileNames(reasonText(trouble!), "nn.bin"))}
        </p>
      )}
      <input ref={picker} type="file" multiple hidden onChange={load} />
      <div class="row">
        {(network ?? trouble) && (
          <Button class="plain" disabled={isLoading} onClick={() => (setRefusal(""), keepNetwork(undefined))}>
            {words.goBack}
          </Button>
        )}
        <Button class="plain" disabled={isLoading} onClick={() => picker.current!.click()}>
          {words.choose}
        </Button>
      </div>
    </div>
  );
}
