/** .ci/page-assets.ts builds these from analytics/render/browser/ while it bundles the report. */
declare module "virtual:page-assets" {
  export const script: string;
  export const style: string;
}
