"""From a barcode reader's characters to scans."""
