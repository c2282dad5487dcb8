import { type ClassRegistry, type CocosDocument, STRUCTURAL_KEYS } from '@cocos-mcp/project-model';

/**
 * Whether a document holds values for properties that their script no longer declares, as it does between
 * a rename and its repair. Creator drops them as it loads, so its next save would lose them.
 */
export function holdsLeftovers({ elements }: CocosDocument, classes: ClassRegistry): boolean {
  return elements.some((element) => {
    const info = classes.byId(String(element.__type__));
    if (!info?.script?.complete) return false;
    const isDeclared = (key: string): boolean =>
      key in info.fields ||
      key in info.props ||
      STRUCTURAL_KEYS.has(key) ||
      Object.values(info.fields).some(({ formerlySerializedAs }) => formerlySerializedAs === key);
    return Object.keys(element).some((key) => !isDeclared(key));
  });
}
