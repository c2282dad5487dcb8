module.exports = {
  title: 'Cocos MCP',
  description: '让 AI 智能体通过本地 MCP 服务构建、修复并试玩此项目。',
};
