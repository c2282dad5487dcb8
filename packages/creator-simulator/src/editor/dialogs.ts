import type { DialogRecord } from '../control-protocol';

export const raisedDialogs: DialogRecord[] = [];
const waiting: ((button: string) => void)[] = [];

/** A modal dialog: whoever raised it stays pending until the person answers. */
export function raiseDialog(kind: DialogRecord['kind'], subject: string, buttons: string[]): Promise<string> {
  const record: DialogRecord = { kind, subject, buttons };
  raisedDialogs.push(record);
  return new Promise((resolve) => {
    waiting.push((button) => {
      record.answer = button;
      resolve(button);
    });
  });
}

export function answerDialog(button: string): void {
  const open = raisedDialogs.find((dialog) => dialog.answer === undefined);
  if (!open) throw new Error('No dialog is open');
  if (!open.buttons.includes(button))
    throw new Error(`The dialog has no "${button}", only ${open.buttons.join(', ')}`);
  waiting.shift()?.(button);
}
