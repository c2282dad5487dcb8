export { framingOf, type Picture, paintLayout } from './paint';
