module shop.refunds {
    requires dev.fermata;
    requires dev.fermata.postgres;

    exports shop.refunds;
    opens shop.refunds;
}
