/** How many of the first `length` indices pass a test that holds from 0 up to some point. */
export function bisect(length: number, isBefore: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The same for the items of a list. */
export function partitionPoint<Item>(
  items: readonly Item[],
  isBefore: (item: Item) => boolean,
): number {
  return bisect(items.length, (index) => isBefore(items[index]!));
}
