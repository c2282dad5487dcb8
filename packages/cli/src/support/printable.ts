/** For text from a project's files: a terminal would obey control characters in it. */
export function printable(line: string): string {
  return line.replace(/\p{Cc}/gu, ' ');
}
