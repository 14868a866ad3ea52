import { Outbox } from '@guardianx/messaging';
import type { ServiceContext } from '@guardianx/platform';
import { Module, type DynamicModule } from '@nestjs/common';
import { MongooseModule } from '@nestjs/mongoose';
import { AlertCollection } from './alerts/alert-collection';
import { AlertCounts } from './alerts/alert-counts';
import { AlertUpgrade } from './alerts/alert-upgrade';
import { AlertsController } from './alerts/alerts.controller';
import { AlertsService } from './alerts/alerts.service';
import { TriageService } from './alerts/triage.service';
import { AttackController } from './attack/attack.controller';
import { AttackService } from './attack/attack.service';
import { CatalogueStore } from './attack/catalogue-store';
import { BacktestController } from './backtest/backtest.controller';
import { BacktestService } from './backtest/backtest.service';
import { EngineController } from './engine/engine.controller';
import { AlertWriter } from './evaluate/alert-writer';
import { EvaluateConsumer } from './evaluate/evaluate.consumer';
import { Evaluator } from './evaluate/evaluator';
import { EvidenceShelf } from './evaluate/evidence-shelf';
import { HorizonStore } from './evaluate/horizon-store';
import { StateJournal } from './evaluate/state-journal';
import { EditorService } from './files/editor.service';
import { FilesController } from './files/files.controller';
import { ImportsService } from './files/imports.service';
import { RuleReader, rulesWorker } from './files/rule-reader';
import { MatchConsumer } from './match/match.consumer';
import { Ticker } from './match/ticker';
import { UsageMeter } from './match/usage-meter';
import { BulkChangesService } from './rules/bulk-changes.service';
import { RuleActivity } from './rules/rule-activity';
import { RuleBook } from './rules/rule-book';
import { RuleCatalog } from './rules/rule-catalog';
import { RuleMetrics } from './rules/rule-metrics';
import { RuleQueries } from './rules/rule-queries';
import { RuleStore } from './rules/rule-store';
import { RuleUsage } from './rules/rule-usage';
import { RuleRecord, ruleRecordSchema } from './rules/rule.schema';
import { RulesController } from './rules/rules.controller';
import { RulesService } from './rules/rules.service';
import { rulesFolder, ShippedRules } from './rules/shipped-rules';
import { ExceptionsService } from './tuning/exceptions.service';
import { ListsService } from './tuning/lists.service';
import { TuningStore } from './tuning/tuning-store';
import { TuningController } from './tuning/tuning.controller';
import { VersionShelf } from './versions/version-shelf';
import { VersionsController } from './versions/versions.controller';
import { VersionsService } from './versions/versions.service';

const apiControllers = [
  EngineController,
  RulesController,
  FilesController,
  VersionsController,
  TuningController,
  AlertsController,
  BacktestController,
  AttackController,
];

@Module({
  imports: [MongooseModule.forFeature([{ name: RuleRecord.name, schema: ruleRecordSchema }])],
  providers: [
    Outbox,
    RuleStore,
    TuningStore,
    RuleBook,
    RuleActivity,
    ShippedRules,
    RuleCatalog,
    RuleQueries,
    RulesService,
    BulkChangesService,
    RuleReader,
    ImportsService,
    EditorService,
    VersionShelf,
    VersionsService,
    ExceptionsService,
    ListsService,
    AlertCollection,
    AlertUpgrade,
    AlertsService,
    AlertCounts,
    TriageService,
    RuleUsage,
    UsageMeter,
    BacktestService,
    CatalogueStore,
    AttackService,
    StateJournal,
    HorizonStore,
    EvidenceShelf,
    AlertWriter,
    Evaluator,
  ],
})
export class CorrelationModule {
  /** A role is its controllers: the providers do nothing until one of them calls. */
  static for({ roles, assets }: ServiceContext): DynamicModule {
    return {
      module: CorrelationModule,
      providers: [
        { provide: rulesFolder, useValue: assets.rulesFolder },
        { provide: rulesWorker, useValue: assets.rulesWorker },
        ...(roles.includes('api') ? [RuleMetrics] : []),
        ...(roles.includes('match') ? [Ticker] : []),
      ],
      controllers: [
        ...(roles.includes('api') ? apiControllers : []),
        ...(roles.includes('match') ? [MatchConsumer] : []),
        ...(roles.includes('evaluate') ? [EvaluateConsumer] : []),
      ],
    };
  }
}
