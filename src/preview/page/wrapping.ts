/** Long lines wrap, and what wraps stays indented. */
import { RangeSet, type Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** How much further in than its line a wrapped part starts, and the furthest that it ever does. */
const [HANG, DEEPEST] = [4, 16];

const hanging = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, i) => doc.line(i + 1));
  return RangeSet.of(
    lines.map(({ text, from }) => {
      const style = `--hang: ${Math.min(text.search(/[^ ]|$/) + HANG, DEEPEST)}ch`;
      return Decoration.line({ attributes: { style } }).range(from);
    }),
  );
});

export const wrapping: Extension = [EditorView.lineWrapping, hanging];
