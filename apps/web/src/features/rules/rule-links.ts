import { alertsUrl } from '../alerts/alert-links';

export const ruleUrl = (id: string): string => alertsUrl({ section: 'rules', rule: id });

export const listsUrl = alertsUrl({ section: 'rules', view: 'lists' });

/** A rule's references are its author's text, which may as well be `javascript:`. */
export const isWebAddress = (text: string): boolean =>
  /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);
