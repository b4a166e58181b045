/** CodeMirror: to edit the source, and to read what it compiles to. */
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, drawSelection, highlightActiveLine, keymap } from "@codemirror/view";
import { highlightSpecialChars, lineNumbers, tooltips } from "@codemirror/view";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { assistance } from "./assistance.ts";
import { edit, openings } from "./documents.ts";
import { highlighting } from "./highlight.ts";
import { compiler, notify, text } from "./state.ts";
import { wrapping } from "./wrapping.ts";

function basics(label: string): Extension {
  return [
    highlighting,
    lineNumbers(),
    highlightSpecialChars(),
    keymap.of(searchKeymap),
    EditorView.darkTheme.of(true),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

/** Replaces only what differs, which keeps the cursor and the scrolling where they were. */
function replaceText(view: EditorView, next: string): void {
  const old = view.state.doc.toString();
  if (next === old) return;
  let [from, kept] = [0, 0];
  const shorter = Math.min(old.length, next.length);
  while (from < shorter && old[from] === next[from]) from++;
  while (from + kept < shorter && old.at(-1 - kept) === next.at(-1 - kept)) kept++;
  const insert = next.slice(from, next.length - kept);
  view.dispatch({ changes: { from, to: old.length - kept, insert } });
}

export function Listing({ code, label }: { code: string; label: string }): VNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  useEffect(() => {
    const extensions = [
      basics(label),
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
    ];
    const made = (view.current = new EditorView({ extensions, parent: parent.current! }));
    return () => made.destroy();
  }, [label]);
  useEffect(() => replaceText(view.current!, code), [code, label]);
  return <div class="listing" ref={parent} />;
}

let editor: EditorView | undefined;

/** As one edit that can be undone. Typing meanwhile wins. */
export async function rewrite(change: (source: string) => Promise<string>): Promise<void> {
  const { doc } = editor!.state;
  const next = await change(doc.toString());
  if (editor!.state.doc === doc) replaceText(editor!, next);
}

export function formatSource(): boolean {
  rewrite(compiler.format).catch(() => notify("Mend the errors first, then it can be formatted"));
  return true;
}

function editing(onShader: (glsl: string) => void): Extension {
  return [
    basics("Source"),
    assistance,
    history(),
    drawSelection(),
    highlightActiveLine(),
    bracketMatching(),
    closeBrackets(),
    indentOnInput(),
    tooltips({ parent: document.body }),
    wrapping,
    // Tab is left to move the focus, unless it has a completion to take.
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "Mod-s", run: formatSource },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      ...lintKeymap,
    ]),
    EditorView.updateListener.of(
      ({ docChanged, state }) => docChanged && edit(state.doc.toString()),
    ),
    EditorView.domEventHandlers({
      paste({ clipboardData }) {
        const pasted = clipboardData?.getData("text/plain") ?? "";
        const isShader = /^\s*void\s+main(?:Image)?\s*\(/m.test(pasted);
        if (isShader) onShader(pasted);
        return isShader;
      },
    }),
  ];
}

export function Editor(props: { hidden: boolean; onShader: (glsl: string) => void }): VNode {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const extensions = editing(props.onShader);
    editor = new EditorView({ doc: text.peek(), extensions, parent: parent.current! });
    return () => editor!.destroy();
  }, [openings.value]);
  return <div class="listing" ref={parent} hidden={props.hidden} />;
}
