import { hasMergeMarkers } from '../../documents/json-text';
import type { Three } from './sides';

/** A large scene has millions of lines, and few that differ: a list of them all would be most of a merge's cost. */
function forEachLine(bytes: Buffer, visit: (line: string, number: number) => void): void {
  const text = bytes.toString();
  for (let start = 0, number = 1; start < text.length; number++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    visit(text.slice(start, end).trim(), number);
    start = end;
  }
}

/** In a file with Git's markers: the number of the first line that no version has, so that a person typed it. */
export function firstTypedLine(marked: Buffer, { ours, theirs, base }: Three<Buffer>): number | undefined {
  const unknown = new Map<string, number>();
  forEachLine(marked, (line, number) => {
    if (line && !unknown.has(line) && !hasMergeMarkers(line)) unknown.set(line, number);
  });
  for (const version of [ours, theirs, base])
    if (unknown.size > 0) forEachLine(version, (line) => unknown.delete(line));
  return unknown.values().next().value;
}
