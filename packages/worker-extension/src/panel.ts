import type { Permission } from '@cocos-mcp/contract';
import { PANEL_STYLE, renderSections } from './panel/render';
import { EXTENSION_NAME, type PanelChange, type PanelState } from './panel/state';
import { type Texts, textsFor } from './panel/texts';

const REFRESH_INTERVAL = 1000;
const WORKER_PATIENCE = 5000;

/** Shows the Worker's state and changes settings. It approves nothing. */
class PanelView {
  private readonly shown: string[] = [];
  private state: PanelState = { connection: 'loading' };
  private alert?: string;
  /** A state that was asked for before the last change had ended would set its switch back. */
  private changes = { begun: 0, ended: 0 };
  private timer?: ReturnType<typeof setTimeout>;
  private closed = false;

  constructor(private readonly root: HTMLElement) {
    root.addEventListener('click', ({ target }) => this.copy(target as HTMLElement));
    root.addEventListener('change', ({ target }) => {
      const { type, name, checked } = target as HTMLInputElement;
      if (type === 'checkbox') void this.change({ permission: name as Permission, allowed: checked });
    });
    root.addEventListener('submit', (event) => {
      event.preventDefault();
      const desiredPort = Number(new FormData(event.target as HTMLFormElement).get('port'));
      void this.change({ desiredPort });
    });
    void this.keepFresh();
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private get texts(): Texts {
    return textsFor(Editor.I18n.getLanguage());
  }

  private async keepFresh(): Promise<void> {
    await this.refresh();
    if (!this.closed) this.timer = setTimeout(() => void this.keepFresh(), REFRESH_INTERVAL);
  }

  private async refresh(): Promise<void> {
    const { ended } = this.changes;
    const late = setTimeout(() => this.show({ ...this.state, connection: 'busy' }), WORKER_PATIENCE);
    const state: PanelState = await Editor.Message.request(EXTENSION_NAME, 'panel-state').catch(
      (error: Error) => ({ connection: 'stopped', reason: error.message }),
    );
    clearTimeout(late);
    if (this.changes.begun !== ended) return;
    this.show(state);
    for (const input of this.root.querySelectorAll<HTMLInputElement>('[type=checkbox]'))
      input.checked = state.permissions?.[input.name as Permission] ?? false;
  }

  private show(state: PanelState): void {
    this.state = state;
    const page = this.root.getRootNode() as ShadowRoot;
    const focused = page.activeElement?.id;
    for (const [index, html] of renderSections(state, this.texts, this.alert).entries()) {
      const section = this.root.children[index] ?? this.root.appendChild(document.createElement('section'));
      if (this.shown[index] === html) continue;
      section.innerHTML = html;
      this.shown[index] = html;
      if (focused) page.getElementById(focused)?.focus({ preventScroll: true });
    }
  }

  private async change(change: PanelChange): Promise<void> {
    const { reason, savedBut, notSaved } = this.texts;
    this.changes.begun++;
    this.alert = await Editor.Message.request(EXTENSION_NAME, 'panel-change', change).then(
      (warning?: string) => warning && `${savedBut} ${reason(warning)}`,
      (error: Error) => `${notSaved} ${reason(error.message)}`,
    );
    this.changes.ended++;
    await this.refresh();
  }

  private copy(button: HTMLElement): void {
    if (button.dataset.copy === undefined) return;
    Editor.Clipboard.write('text', button.dataset.copy);
    button.textContent = this.texts.copied;
    setTimeout(() => button.replaceChildren(this.texts.copy), 1500);
  }
}

let view: PanelView | undefined;

export default Editor.Panel.define({
  template: '<div class="mcp-status"></div>',
  style: PANEL_STYLE,
  $: { root: '.mcp-status' },
  ready() {
    view = new PanelView(this.$.root as HTMLElement);
  },
  close() {
    view?.close();
  },
});
