export { type Picture, paintLayout } from './paint';
