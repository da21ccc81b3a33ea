"""What a browser holds, when Malady runs in one with no server. Times are in milliseconds."""

from typing import Literal

from msgspec import Struct

from malady.model.names import counted

_UNITS = {"day": 86_400_000, "hour": 3_600_000, "minute": 60_000}
_CHANGES_WORTH_A_COPY = 25


class StoredCampaign(Struct, frozen=True, rename="camel"):
    id: str
    title: str
    changed_at: float
    copied_at: float | None = None
    """When a copy last left the browser."""
    changes: int = 0
    """How many there have been since."""
    file: str | None = None
    """The name of a real file that is kept up to date."""
    file_state: Literal["writing", "paused", "changed", "failed"] | None = None


class Storage(Struct, frozen=True, rename="camel"):
    now: float
    campaigns: list[StoredCampaign]
    """The one that was changed last comes first."""
    current: StoredCampaign | None
    is_persistent: bool
    """The browser has promised not to clear it for want of space."""
    can_write_files: bool

    def ago(self, time: float) -> str:
        ages = {unit: int((self.now - time) // length) for unit, length in _UNITS.items()}
        return next((f"{counted(age, unit)} ago" for unit, age in ages.items() if age > 0), "just now")

    def copy_of(self, campaign: StoredCampaign) -> str:
        if campaign.file_state == "writing":
            return f"Kept in {campaign.file}"
        return "No copy saved" if campaign.copied_at is None else f"Copy saved {self.ago(campaign.copied_at)}"

    @property
    def is_copy_due(self) -> bool:
        """Much would be lost if the browser were cleared, and no copy has been saved today."""
        campaign = self.current
        if campaign is None or campaign.file_state == "writing" or campaign.changes < _CHANGES_WORTH_A_COPY:
            return False
        return campaign.copied_at is None or self.now - campaign.copied_at > _UNITS["day"]
