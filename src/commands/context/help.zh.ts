import { translation } from '../../core/language';

export default translation('help', {
  'Save servers and switch between them': '保存主控的连接配置，并在其间切换',
  'Save a server, given with --url, and its token': '保存一个主控（用 --url 指定）及其 Token',
  'a name for it': '连接配置的名称',
  'replace a context of that name': '覆盖同名的连接配置',
  'Make a context the current one': '切换当前连接配置',
  'the context': '连接配置的名称',
  'List the saved contexts': '列出已保存的连接配置',
  'Forget a context and its token': '从本机删除一个连接配置及其保存的 Token',
  'The token comes from --token-file, standard input or a prompt, and is saved in a file that only you can read. --ca-file is saved too. On a terminal, ngkv tests the token first, and offers to trust an unknown certificate. The first context becomes the current one.':
    'Token 来自 --token-file、标准输入或交互输入，保存在只有你能读取的文件中。--ca-file 也会一并保存。在终端中会先测试 Token，遇到未知证书时会询问是否信任。第一个连接配置会成为当前连接配置。',
});
