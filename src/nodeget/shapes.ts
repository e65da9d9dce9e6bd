export { isResultOf } from './methods';
