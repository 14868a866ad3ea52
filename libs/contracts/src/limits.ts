const KiB = 1024;
const MiB = 1024 * KiB;

/** Every stated limit on input. Past one of them the product refuses, and says which. */
export const limits = {
  /** An ingestion request, before and after decompression. */
  ingestBodyBytes: 10 * MiB,
  /** All ingestion requests that one replica has read and not yet answered. */
  heldBodyBytes: 64 * MiB,
  /** Any other request. */
  bodyBytes: 1 * MiB,
  /** A request's URL and headers. Escaped, a character of a query can take nine bytes. */
  headerBytes: 64 * KiB,
  /** Objects and arrays in a request body, and how deep they may nest. */
  bodyContainers: 1_000_000,
  bodyNesting: 1000,
  avatarBytes: 1 * MiB,
  avatarPixelsAcross: 4096,
  factorsPerUser: 10,
  ipRestrictions: 200,
  logsPerRequest: 100_000,
  /** One log: a line, a syslog frame or a JSON object. */
  logBytes: 256 * KiB,
  /** Levels of objects and arrays in a JSON log. */
  nesting: 32,
  csvHeaderLength: 16 * KiB,
  extractorsPerSource: 10,
  extractorLength: 1000,
  /** An extractor sees this much of a log's start. */
  extractedLength: 16 * KiB,
  /** A polled page, or a message of a WebSocket, after decompression. */
  collectedBytes: 16 * MiB,
  /** A shipper's request, once what its logs share is repeated for each. */
  expandedBytes: 64 * MiB,
  previewLogs: 20,
  sources: 1000,
  integrationsPerService: 200,
  indicatorLists: 200,
  /** One uploaded list. Its lines include comments and blank ones. */
  indicatorsPerList: 1_000_000,
  indicatorListLines: 2_000_000,
  indicatorListBytes: 128 * MiB,
  pageSize: 1000,
  /** How far `page` times `pageSize` may reach into a list of events. */
  eventPageDepth: 100_000,
  queryLength: 2000,
  fieldNameLength: 500,
  /** The longest deadline that a search may ask for. */
  searchSeconds: 600,
  countedFields: 20,
  /** Of a table or an export. */
  columns: 100,
  savedSearches: 1000,
  /** How far back a relative time range may reach. */
  lastSeconds: 100 * 365 * 24 * 3600,
  patternsPerRule: 30,
  threshold: 100_000,
  windowSeconds: 30 * 24 * 3600,
  rules: 20_000,
  ruleFileBytes: 1 * MiB,
  /** How often a YAML document may use an alias, counting those inside what an alias stands for. */
  yamlAliases: 100,
  /** An archive of rules as it is sent, the rule files in it once unpacked, and its entries. */
  ruleArchiveBytes: 32 * MiB,
  unpackedRuleBytes: 64 * MiB,
  archiveEntries: 50_000,
  archivePathLength: 1000,
  /** All that a tar.gz inflates to, rules or not. */
  unpackedArchiveBytes: 256 * MiB,
  /** For reading an import, and for reading or testing one text. */
  ruleImportSeconds: 200,
  ruleReadingSeconds: 25,
  testsPerRule: 50,
  backtestRules: 100,
  backtestSeconds: 120,
  /** A backtest holds every hit in memory. */
  backtestHits: 500_000,
  exceptionsPerRule: 200,
  lists: 200,
  listValues: 10_000,
  alertsPerBulkAction: 1000,
  indicatorLength: 2048,
  lookedUpValues: 100,
  listingsShown: 100,
  allowedValues: 10_000,
  allowListLength: 4_000_000,
  anomalySettings: 100,
  /** The buckets in a baseline period: four weeks of ten minutes, or two of five. */
  baselineBuckets: 4032,
  /** Of one setting. Fewer are kept where each has more than a month of hours. */
  seriesPerSetting: 200_000,
  /** A series that is sent to be scored. */
  scoredPoints: 5000,
  /** MITRE's STIX bundle. */
  attackBundleBytes: 128 * MiB,
} as const;
