"""What the Mac bundle says of itself, and of the saves that it opens."""

from importlib import metadata

IDENTIFIER = "org.navalgame.navalgame"
SAVE_TYPE = "org.navalgame.save"


def bundle_settings() -> dict:
    """These are arguments for PyInstaller's BUNDLE."""
    version, kind = metadata.version("navalgame"), "Saved naval battle"
    save = {
        "UTTypeIdentifier": SAVE_TYPE,
        "UTTypeDescription": kind,
        "UTTypeConformsTo": ["public.data", "public.content"],
        "UTTypeTagSpecification": {"public.filename-extension": ["navalgame"]},
    }
    opens = {"CFBundleTypeName": kind, "CFBundleTypeRole": "Editor", "LSHandlerRank": "Owner"}
    return {
        "bundle_identifier": IDENTIFIER,
        "version": version,
        "info_plist": {
            "CFBundleVersion": version,
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "UTExportedTypeDeclarations": [save],
            "CFBundleDocumentTypes": [opens | {"LSItemContentTypes": [SAVE_TYPE]}],
        },
    }
