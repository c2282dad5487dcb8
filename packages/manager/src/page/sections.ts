import type { GameListing, ManagerStatus, Problem, ProjectListing } from '@cocos-mcp/contract';
import { badge, copyable, escapeHtml, notice, renderClients, type ViewTexts } from '../view';
import type { Check, Checks } from './checks';

const MAX_PROBLEMS = 5;

/** All text from projects and games is escaped. */
export function renderSections(status: ManagerStatus, checks: Checks, texts: ViewTexts): string {
  const projects = status.projects.map((project) => renderProject(project, checks, texts));
  const games = status.games.map((game) => renderGame(game, texts));
  const sections = [
    renderEndpoint(status, texts),
    `<h2>${texts.projects}</h2>${list(projects, texts.noProjects)}`,
    `<h2>${texts.games}</h2>${list(games, texts.none)}`,
    renderClients(status.url, texts, true),
  ];
  return sections.map((section) => `<section>${section}</section>`).join('');
}

function renderEndpoint(
  { url, version, contract, pid, desiredPort }: ManagerStatus,
  texts: ViewTexts,
): string {
  const facts = [texts.facts(version, contract.digest, pid), desiredPort && texts.otherPort(desiredPort)];
  return `<p>${copyable(url, texts)}</p>${facts.map((fact) => (fact ? faint(fact) : '')).join('')}`;
}

function renderProject(project: ProjectListing, checks: Checks, texts: ViewTexts): string {
  const { name, path, projectId, mode, state, reason, creatorVersion = '', standby } = project;
  const host = [`${texts.modes[mode]} ${creatorVersion}`.trim(), standby && texts.standby(standby)];
  const query = escapeHtml(new URLSearchParams({ projectId }).toString());
  const actions = `<p class="actions"><a id="play-${query}" href="/play?${query}" target="_blank">${texts.play}</a>
<button id="check-${query}" data-check="/check?${query}">${texts.check}</button></p>${renderCheck(checks.get(projectId), texts)}`;
  return `<strong>${escapeHtml(name)}</strong>${badge(state, texts.states[state])}
<span class="faint">${escapeHtml(host.filter(Boolean).join(' · '))}</span>
<p class="faint"><code>${escapeHtml(path)}</code><br>${copyable(projectId, texts)}</p>
${notice(reason && texts.reason(reason))}${state === 'ready' && mode !== 'game' ? actions : ''}`;
}

function renderCheck(check: Check | undefined, texts: ViewTexts): string {
  const answer = check?.answer;
  if (!answer) return faint(texts.checking);
  if ('job' in answer) return notice(`${texts.checkNotRun} ${texts.checkTooLong}`);
  if ('error' in answer) return notice(`${texts.checkNotRun} ${texts.reason(answer.error.message)}`);
  const { errors, warnings, problems, notChecked = [] } = answer;
  const time = check.time.toLocaleTimeString(texts.language);
  return [
    `<p class="check">${escapeHtml(texts.checked(time, errors, warnings))}</p>`,
    ...problems.slice(0, MAX_PROBLEMS).map((problem) => renderProblem(problem, texts)),
    ...notChecked.slice(0, MAX_PROBLEMS).map((what) => notice(`${texts.notChecked} ${what}`)),
    problems.length > 0 ? faint(texts.wholeCheck) : '',
  ].join('');
}

function renderProblem({ kind, severity, asset, line, node, message }: Problem, texts: ViewTexts): string {
  const place = [line ? `${asset}:${line}` : asset, node].filter(Boolean).join(' ');
  return `<p class="notice ${severity ? '' : 'error'}"><b>${escapeHtml(texts.problem(kind))}</b> <code>${escapeHtml(place)}</code>
<br><span class="faint">${escapeHtml(message)}</span></p>`;
}

function renderGame({ name, gameId, scene, url, path, unassigned }: GameListing, texts: ViewTexts): string {
  const facts = [gameId, scene, url, unassigned ? texts.folderUnknown : path].filter(Boolean).join(' · ');
  return `<strong>${escapeHtml(name)}</strong> <span class="faint">${escapeHtml(facts)}</span>`;
}

function faint(text: string): string {
  return `<p class="faint">${escapeHtml(text)}</p>`;
}

function list(items: string[], whenEmpty: string): string {
  return items.length > 0 ? `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>` : faint(whenEmpty);
}
