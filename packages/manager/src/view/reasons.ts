// Reasons travel in English, as agents read them too. The screens translate them by their wording.

/** Each `{}` stands for a name or a path, which `{1}` and so on put back unchanged. The first that fits is taken. */
export const CHINESE_REASONS: Record<string, string> = {
  'The folder {} does not exist.': '文件夹 {1} 不存在。',
  '{} is not a Cocos Creator project: name the folder that holds assets/ and package.json. To make a new project there: cocos-mcp init DIR':
    '{1} 不是 Cocos Creator 项目：请指定包含 assets/ 和 package.json 的文件夹。要在此新建项目，请运行：cocos-mcp init DIR',
  '{} has no assets/ folder. Restore or make it.': '{1} 中没有 assets/ 文件夹，请恢复或新建。',
  'package.json has no uuid, which is the id of a Cocos Creator project. Add one: "uuid": "<any new UUID>".':
    'package.json 中没有 uuid（项目的标识）。请添加："uuid": "<任意新的 UUID>"。',
  'This is a Cocos Creator 2.x project ({}), and only 3.x is supported. Import it into a Creator 3.8 project first.':
    '这是 Cocos Creator 2.x 项目（{1}），目前只支持 3.x。请先将它导入 Creator 3.8 项目。',
  'Creator {} is not supported. Open the project with 3.8.8 or a later 3.8, or close Creator and run: cocos-mcp serve DIR':
    '不支持 Creator {1}。请用 3.8.8 或更新的 3.8 版本打开项目，或关闭 Creator 后运行：cocos-mcp serve DIR',
  'Identity mismatch: package.json has the uuid {}, but {} has the projectId {}. If the settings belong to this project, run: cocos-mcp install --reset-id DIR':
    '项目标识不一致：package.json 中的 uuid 是 {1}，而 {2} 中的 projectId 是 {3}。如果这份设置属于本项目，请运行：cocos-mcp install --reset-id DIR',
  'Contract mismatch: this Worker has contract {} and the Manager has {}. Install one release everywhere (cocos-mcp install DIR), then restart Creator and cocos-mcp.':
    '版本不一致：此 Worker 的协议是 {1}，而 Manager 的是 {2}。请统一安装同一版本（cocos-mcp install DIR），然后重启 Creator 和 cocos-mcp。',

  'Cannot read {}: {}. Fix or delete the file.': '无法读取 {1}（{2}）。请修复或删除该文件。',
  '{} does not hold a JSON object.': '{1} 的内容不是 JSON 对象。',
  '{} has Git merge markers at line {}.': '{1} 第 {2} 行有 Git 合并冲突标记。',
  '{} is not valid JSON at line {}: {}.': '{1} 第 {2} 行不是有效的 JSON（{3}）。',
  '{} is truncated: {}.': '{1} 的内容不完整（{2}）。',
  '{} is a folder, or behind a link that leads nowhere.': '{1} 是文件夹，或位于已失效的链接之下。',
  '{} is empty.': '{1} 是空文件。',
  '{} is a Git LFS pointer, not the file itself.': '{1} 是 Git LFS 指针，而不是文件本身。',
  '{} is not UTF-8 text (UTF-16, or binary).': '{1} 不是 UTF-8 文本（可能是 UTF-16 或二进制文件）。',
  '{} in {} should be spelt "{}".': '{2} 中的 {1} 应写作 "{3}"。',
  '{} in {} must be true or false, but is {}.': '{2} 中的 {1} 必须是 true 或 false，现在是 {3}。',
  '{} in {} must be a string, but is {}.': '{2} 中的 {1} 必须是字符串，现在是 {3}。',
  '{} in {} must be an object such as {}, but is {}.': '{2} 中的 {1} 必须是对象，例如 {3}，现在是 {4}。',
  '{} in {} must be a list such as {}, but is {}.': '{2} 中的 {1} 必须是列表，例如 {3}，现在是 {4}。',

  'desiredPort in {} is {}, which is no port. Set one with: cocos-mcp port N':
    '{1} 中的 desiredPort 是 {2}，不是有效的端口。请重新设置，或运行：cocos-mcp port N',
  'A port is a whole number from 1 to 65535, not {}.': '端口必须是 1 到 65535 的整数，不能是 {1}。',
  'Port {} is in use by another program. Stop that program, or choose another port with: cocos-mcp port N':
    '端口 {1} 已被其他程序占用。请关闭该程序，或改用其他端口：cocos-mcp port N',
  'Port {} is in use by a Cocos MCP Manager with another state folder. Use the same COCOS_MCP_HOME, or choose another port with: cocos-mcp port N':
    '端口 {1} 已被使用另一个状态文件夹的 Manager 占用。请使用相同的 COCOS_MCP_HOME，或改用其他端口：cocos-mcp port N',
  'The system does not allow port {} ({}), so choose another port with: cocos-mcp port N':
    '系统不允许使用端口 {1}（{2}），请改用其他端口：cocos-mcp port N',
  'Another process never finished starting a Manager in {}.': '另一个进程一直未能在 {1} 中启动 Manager。',

  'Creator is starting.': 'Creator 正在启动。',
  'Creator is starting, or is importing assets. It may be waiting for the person to log in.':
    'Creator 正在启动或导入资源，也可能在等待登录。',
  'Creator is loading its scene panel.': 'Creator 正在加载场景面板。',
  'The previous Worker is finishing a write.': '上一个 Worker 正在完成写入。',
  '{} (job {}) has not ended yet.': '{1}（任务 {2}）尚未结束。',
  'The editor has not answered a message of {} yet. It may be showing a dialog.':
    '编辑器尚未响应 {1} 的消息，可能弹出了对话框。',
  'It ended with {}.': '进程已退出（{1}）。',
  'The Worker is not running.': 'Worker 未运行。',

  'The "{}" permission is off for this project.': '此项目的“{1}”权限已关闭。',
  'No project with the id {} is online.{}': '没有标识为 {1} 的在线项目。',
  'The project has no scene.': '项目中没有场景。',
  'The project has no engine to run on.': '项目没有可用的引擎。',
  'The engine {} is no web build or saved engine.': '{1} 既不是 Web 构建产物，也不是已保存的引擎。',
  '{} was built with Creator {}, and not with 3.8.': '{1} 由 Creator {2} 构建，而不是 3.8。',
};

/** One that has no translation, such as the system's own message, stays as it is. */
export function reasonInChinese(reason: string): string {
  for (const [english, chinese] of Object.entries(CHINESE_REASONS)) {
    const parts = english.split('{}').map((part) => part.replace(/[^\w\s]/g, '\\$&'));
    const names = new RegExp(`^${parts.join('(.*?)')}$`, 's').exec(reason);
    if (names) return chinese.replace(/\{(\d)\}/g, (_, place) => String(names[place]));
  }
  return reason;
}
