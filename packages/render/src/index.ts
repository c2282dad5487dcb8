export { framingOf, type Picture, type PictureOptions, paintLayout } from './paint';
