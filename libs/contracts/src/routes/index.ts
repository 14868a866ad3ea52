import { attackRoutes } from './attack';
import { authRoutes } from './auth';
import { backtestRoutes } from './backtests';
import { correlationRoutes } from './correlation';
import { eventRoutes } from './events';
import { ruleFileRoutes } from './rule-files';
import { savedSearchRoutes } from './saved-searches';
import { searchRoutes } from './search';
import { shipperRoutes } from './shippers';
import { sourceRoutes } from './sources';
import { systemRoutes } from './system';
import { tuningRoutes } from './tuning';

export const routes = {
  ...authRoutes,
  ...eventRoutes,
  ...searchRoutes,
  ...savedSearchRoutes,
  ...sourceRoutes,
  ...shipperRoutes,
  ...correlationRoutes,
  ...ruleFileRoutes,
  ...tuningRoutes,
  ...backtestRoutes,
  ...attackRoutes,
  ...systemRoutes,
};
export type Routes = typeof routes;

export {
  coverageLevels,
  type Coverage,
  type CoverageLevel,
  type TechniqueCoverage,
} from './attack';
export type { Backtest } from './backtests';
export * from './request';
export type { RuleChoice, RuleFilter } from './correlation';
export * from './route';
export type { SavedSearch } from './saved-searches';
export type { EventFilterQuery } from './search';
