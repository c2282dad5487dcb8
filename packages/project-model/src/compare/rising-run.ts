/** The positions of a longest increasing subsequence. */
export function longestRisingRun(values: number[]): Set<number> {
  const ends: number[] = [];
  const previous = values.map((value, position) => {
    let length = ends.length;
    while (length > 0 && (values[ends[length - 1] as number] as number) > value) length--;
    ends[length] = position;
    return ends[length - 1];
  });
  const run = new Set<number>();
  for (let position = ends.at(-1); position !== undefined; position = previous[position]) run.add(position);
  return run;
}
