/** The start of a path on someone's machine, through to the end of the word. */
const PERSONAL_PATH =
  /(?<![\w/])(?:[A-Za-z]:[\\/]|\/(?:Users|home|root|private|var|tmp|Applications|Volumes)\/)[^\s"']*/g;

/** Replaces known folders by their labels, and any other absolute path by `<path>`, in every string of a value. */
export function redact<Value>(value: Value, labels: Record<string, string>): Value {
  const spellings = Object.entries(labels)
    .flatMap(([folder, label]) =>
      [folder, folder.replaceAll('\\', '/'), folder.replaceAll('\\', '\\\\')].map((text) => ({
        text,
        label,
      })),
    )
    .filter(({ text }) => text.length > 1)
    .sort((a, b) => b.text.length - a.text.length);
  const clean = (text: string): string =>
    spellings
      .reduce((result, one) => result.replaceAll(one.text, one.label), text)
      .replace(PERSONAL_PATH, '<path>');
  return JSON.parse(
    JSON.stringify(value, (_key, item: unknown) => (typeof item === 'string' ? clean(item) : item)),
  );
}
