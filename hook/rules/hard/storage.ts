import { CommandTable } from "../shell/command-table.ts";
import type { Step } from "../shell/read-command.ts";
import { joinDirectory, UNKNOWN } from "../shell/script.ts";
import { hasOption, operandsOf } from "../shell/usage.ts";
import { isDryRun } from "./options.ts";

const HARMLESS_DEVICE = /^\/dev\/(?:null|zero|full|u?random|std(?:in|out|err)|tty|fd\/|pts\/|shm\/)/;
const DISK = /^\/dev\/(?:(?:[shv]|xv)d[a-z]|nvme\d|mmcblk\d|r?disk[\d/]|md\d|dm-\d|mapper\/)/;

export function formatsDevice({ program, args, directory }: Step): boolean {
  if (!/^(?:mkfs(?:\.\w+)?|mke2fs|newfs(?:_\w+)?)$/.test(program) || hasOption(args, /^(?:-V|-h)$/)) return false;
  // To mkfs.vfat, -n gives the volume a name.
  const extended = /ext\d|mke2fs|ntfs/.test(program) || args.some((word) => /^ext\d$/.test(word));
  if (hasOption(args, extended ? /^(?:-[Fqv]*n[Fqv]*|--no-action)$/ : /^-N$/)) return false;
  const paths = operandsOf(args);
  const mayBeDevice = (path: string): boolean =>
    path.startsWith(UNKNOWN) || /(?:^|\/)dev\/(?!shm\/)|^[a-z]:\\?$|^\\\\/i.test(joinDirectory(directory, path));
  // BSD and Windows take a device by its bare name.
  const takesNames = /^(?:mkfs$|newfs)/.test(program);
  return paths.some(mayBeDevice) || (takesNames && !paths.some((path) => /\/|\.\w+$/.test(path)));
}

export function writesToDevice({ program, args, writes }: Step): boolean {
  if (writes.some((path) => DISK.test(path))) return true;
  if (program === "dd") return args.some((word) => word.startsWith("of=/dev/") && !HARMLESS_DEVICE.test(word.slice(3)));
  if (program === "cp") return DISK.test(args.at(-1) ?? "");
  return (program === "tee" || program === "shred") && args.some((path) => DISK.test(path));
}

interface Destroyer {
  /** What the arguments, joined by spaces, must hold. */
  needs?: RegExp;
  /** The letters of its options for a dry run. */
  dryRun?: string;
}

const ON_DEVICE = /(?:^| )\/dev\//;

const DESTROYS_VOLUME = new CommandTable<Destroyer>({
  "lvremove|vgremove|pvremove, lvm lvremove|vgremove|pvremove": { needs: /^(?!.*--test)./, dryRun: "t" },
  // A snapshot or a bookmark is no volume.
  "zfs destroy": { needs: /^[^@#]+$/, dryRun: "n" },
  "zpool destroy, btrfs subvolume delete, nvme format|sanitize, cryptsetup erase|luksErase": {},
  "blkdiscard, cryptsetup luksFormat": { needs: ON_DEVICE },
  wipefs: { needs: /^(?!.*--no-act)(?=.*(?:^| )(?:-[a-z]*[ao]|--all|--offset)).*\/dev\//, dryRun: "n" },
  sgdisk: { needs: /^(?=.*(?:^| )(?:-[Zzo]|--zap|--clear)).*\/dev\//, dryRun: "P" },
  diskutil: { needs: /^(?:erase(?:disk|volume)|zerodisk|secureerase|partitiondisk|apfs (?:delete|erase)(?:vol|con))/i },
  "docker volume rm|remove|prune, podman volume rm|remove|prune, podman system reset": {},
  "docker system prune, podman system prune": { needs: /--volumes(?!=false)/ },
  "kubectl delete, oc delete": { needs: /(?:^|[ ,])(?:pvc?|persistentvolume(?:claim)?s?)(?:[ ,/]|$)/ },
  "aws ec2 delete-volume, aws efs delete-file-system, gcloud compute disks delete, az disk delete": {},
  "fly volumes destroy|delete, flyctl volumes destroy|delete, fly volume destroy|delete, railway volume delete": {},
  "doctl compute volume delete, hcloud volume delete, openstack volume delete": {},
});

/** Longer arguments than this are not tried against a pattern, which keeps every pattern quick. */
const LONGEST_LINE = 2000;

export function destroysVolume({ program, args }: Step): boolean {
  const found = DESTROYS_VOLUME.find(program, args);
  if (!found) return false;
  const { entry, rest } = found;
  if (isDryRun(rest, entry.dryRun ?? "") || rest.includes("-h") || rest.at(-1) === "help") return false;
  return entry.needs?.test(rest.join(" ").slice(0, LONGEST_LINE)) ?? true;
}
