/** Hands out trivia (comments, blank lines and macro definitions) as the code beside it is resolved. */
import { ISF_HEADER } from "../hosts/isf.ts";
import { commentOf } from "../nodes.ts";
import type { Trivia } from "../read/preprocess.ts";
import type { Comment, Item } from "../tree.ts";

export class TriviaCursor {
  private readonly trivia: readonly Trivia[];
  private readonly items: Item[];
  private at = 0;

  /** A macro's definition goes to `items`, even from inside a function. */
  constructor(trivia: readonly Trivia[], items: Item[]) {
    this.trivia = trivia;
    this.items = items;
  }

  /** All that is left from before this token. */
  before(index: number, to: { push(comment: Comment): unknown }): void {
    for (
      let note = this.trivia[this.at];
      note && note.index <= index;
      note = this.trivia[++this.at]
    ) {
      if (note.kind === "define") this.items.push({ kind: "define", macro: note.macro });
      else if (note.kind === "gap") to.push(commentOf(""));
      else if (!ISF_HEADER.test(note.text)) to.push(note);
    }
  }

  /** The comments inside a statement that ends at this token, which go above it. */
  within(index: number, to: { push(comment: Comment): unknown }): void {
    this.before(index, { push: (note) => note.text && to.push({ ...note, trailing: false }) });
  }

  /** Takes the comments of a declaration that ends at this token: those inside it, and one after it. */
  about(index: number): string[] {
    const texts: string[] = [];
    this.within(index, { push: ({ text }) => texts.push(text) });
    const last = this.trailing(index);
    return last ? [...texts, last] : texts;
  }

  /** Takes the comment that follows this token on its line. */
  trailing(index: number): string | undefined {
    const note = this.trivia[this.at];
    if (note?.kind !== "comment" || note.index !== index + 1 || !note.trailing) return undefined;
    this.at++;
    return note.text;
  }
}
