import { translation } from '../../core/language';

export default translation('help', {
  "Show and set a third-party theme's title, description and custom HTML":
    '查看和设置第三方主题的标题、描述和自定义 HTML',
  'Show the texts that are stored for a theme': '查看某个主题已保存的文字',
  'the theme (default nodeget)': '主题（默认 nodeget）',
  'for visitors who use this token; give only its part before the colon':
    '针对使用这个 Token 的访客；只填冒号前的部分',
  "whether the token's HTML replaces the theme's (the default) or follows it":
    'Token 的 HTML 是替换主题的 HTML（默认），还是接在它后面',
  "Set a theme's texts, or the HTML for a token's visitors":
    '设置主题的文字，或某个 Token 的访客看到的 HTML',
  'the page title': '页面标题',
  'the page description': '页面描述',
  "a file of HTML for the page's head, or - for standard input":
    '加到页面 head 中的 HTML 文件；- 表示标准输入',
  "a file of HTML for the page's body, or - for standard input":
    '加到页面 body 中的 HTML 文件；- 表示标准输入',
});
