import { badge, copyable, escapeHtml, notice, renderClients, STATUS_STYLE } from '@cocos-mcp/manager/view';
import type { PanelState } from './state';
import type { Texts } from './texts';

export const PANEL_STYLE = `${STATUS_STYLE}
:host{display:block;height:100%}
.mcp-status{box-sizing:border-box;height:100%;overflow:auto;padding:12px 16px;font-size:13px;line-height:1.5}
.mcp-status .state:first-child{margin-left:0;font-size:1em}
.mcp-status .state.stopped,.mcp-status .state.disconnected{background:#c23b30}
.mcp-status section:first-child{display:contents}
.mcp-status dl{display:grid;grid-template-columns:auto 1fr;gap:.35em 1em;align-items:center;margin:.8em 0 0}
.mcp-status dt{opacity:.72}
.mcp-status dd{margin:0;overflow-wrap:anywhere}
.mcp-status input[type=number]{width:6.5em}
.mcp-status label.permission{display:grid;grid-template-columns:auto 5.5em 1fr;gap:.5em;align-items:center;padding:.1em 0;cursor:pointer}`;

function renderConnection({ connection, reason, project, manager }: PanelState, texts: Texts): string {
  const row = (label: string, value: string | undefined): string =>
    value ? `<dt>${label}</dt><dd>${copyable(value, texts)}</dd>` : '';
  const name = project ? `<dt>${texts.project}</dt><dd>${escapeHtml(project.name)}</dd>` : '';
  const label = { ...texts.states, ...texts.otherStates }[connection];
  return `<p>${badge(connection, label)} ${texts.meanings[connection]}</p>${notice(reason && texts.reason(reason))}
<dl>${name}${row(texts.projectId, project?.projectId)}${row(texts.endpoint, manager?.url)}</dl>`;
}

function renderPort({ manager, desiredPort }: PanelState, texts: Texts): string {
  if (desiredPort === undefined) return '';
  return `<h2>${texts.port}</h2><form>
<span class="faint">${texts.activePort}</span> <code id="active-port">${escapeHtml(manager?.port ?? texts.none)}</code>&emsp;
<label><span class="faint">${texts.desiredPort}</span><input id="port" name="port" type="number" min="1" max="65535" required value="${typeof desiredPort === 'number' ? desiredPort : ''}"></label><button id="save">${texts.save}</button>
</form>`;
}

function renderPortNotice({ manager, desiredPort }: PanelState, texts: Texts): string {
  if (typeof desiredPort === 'string') return notice(texts.reason(desiredPort));
  return notice(manager && manager.port !== desiredPort ? texts.portPending : undefined);
}

function renderPermissions({ permissions }: PanelState, texts: Texts): string {
  if (!permissions) return '';
  const rows = Object.entries(texts.permissions).map(
    ([name, [label, meaning]]) =>
      `<label class="permission"><input type="checkbox" name="${name}"><span>${label}</span><span class="faint">${meaning}</span></label>`,
  );
  return `<h2>${texts.permissionsTitle}</h2>${rows.join('')}<p class="faint">${texts.permissionsNote}</p>`;
}

function renderOthers({ manager, project }: PanelState, texts: Texts): string {
  const items = (manager?.projects ?? [])
    .filter(({ path }) => path !== project?.path)
    .map(
      ({ name, path, state }) =>
        `<li>${escapeHtml(name)}${badge(state, texts.states[state])}<br><code class="faint">${escapeHtml(path)}</code></li>`,
    );
  return items.length > 0 ? `<h2>${texts.otherProjects}</h2><ul>${items.join('')}</ul>` : '';
}

/**
 * One piece of HTML for each section, so that a change in one leaves what the person types in another. The switches
 * have no state here, as new HTML would take the focus from them.
 */
export function renderSections(state: PanelState, texts: Texts, alert: string | undefined): string[] {
  return [
    alert ? `<p class="alert" role="alert">${escapeHtml(alert)}</p>` : '',
    renderConnection(state, texts),
    renderPort(state, texts),
    renderPortNotice(state, texts),
    renderPermissions(state, texts),
    state.manager ? renderClients(state.manager.url, texts) : '',
    renderOthers(state, texts),
  ];
}
