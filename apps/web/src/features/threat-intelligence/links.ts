export const feedsUrl = '/integrations/threat-feeds';

export const intelligenceUrl = (state: Record<string, string>): string =>
  `/threat-intelligence?${new URLSearchParams(state).toString()}`;
